#pragma once

#include <pipit/3d/mesh.hpp>

namespace pipit {

/// Puts shapes together into a mesh. Each is centred on the origin, and then takes `transform` and `color`.
///
///     const Mesh crate = MeshBuilder().box({1, 1, 1}).build();
class MeshBuilder {
public:
    Transform3 transform;        ///< For what is added next. One that mirrors keeps fronts facing out.
    Color color = colors::white; ///< Multiplies the colours of what is added next.
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;

    /// Sets `transform`.
    MeshBuilder& place(const Transform3& next) { return transform = next, *this; }
    /// Sets `transform` to a move.
    MeshBuilder& at(Vec3 position) { return place(Transform3::translation(position)); }
    /// Sets `color`.
    MeshBuilder& paint(Color next) { return color = next, *this; }

    /// Each face shows the whole texture.
    MeshBuilder& box(Vec3 size);
    /// The texture goes round it once, as a map of the world does.
    MeshBuilder& sphere(float radius, int32_t sides = 16);
    /// Along Y, and closed at both ends.
    MeshBuilder& cylinder(float radius, float height, int32_t sides = 16) {
        return cone(radius, radius, height, sides);
    }
    /// A cylinder whose ends differ. Either radius may be 0.
    MeshBuilder& cone(float bottom_radius, float top_radius, float height, int32_t sides = 16);
    /// Level and facing up, with `size.y` along Z. Lamps need `cells` along each side; the texture repeats `tiles`
    /// times.
    MeshBuilder& plane(Vec2 size, int32_t cells = 1, float tiles = 1);
    /// Its corners go anticlockwise from the bottom left one, and show the part `uv` of the texture.
    MeshBuilder& quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, const Rect& uv = {0, 0, 1, 1});
    /// A sheet of cells, whose corners are `corner(column, row)`. From its front, columns go right and rows down.
    MeshBuilder& grid(int32_t columns, int32_t rows, auto corner) {
        return grid(columns, rows, &corner, [](void* self, int32_t column, int32_t row) -> Vertex {
            return (*static_cast<decltype(corner)*>(self))(column, row);
        });
    }
    /// Any triangles. One with an index past the last corner is left out.
    MeshBuilder& add(std::span<const Vertex> corners, std::span<const uint32_t> triangles);
    /// A copy of another mesh's triangles.
    MeshBuilder& add(const Mesh& mesh) { return mesh ? add(mesh.data()->vertices, mesh.data()->indices) : *this; }

    /// Gives each vertex so far the mean normal of the triangles that use it, weighted by their areas.
    MeshBuilder& smooth_normals();
    /// Gives each triangle so far three vertices of its own, with its normal.
    MeshBuilder& flat_normals();

    /// Hands over all that was added, and starts again with nothing.
    [[nodiscard]] Mesh build();

private:
    MeshBuilder& grid(int32_t columns, int32_t rows, void* self, Vertex (*corner)(void*, int32_t, int32_t));
    void place_from(size_t first_vertex, size_t first_index);
};

} // namespace pipit
