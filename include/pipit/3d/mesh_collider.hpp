#pragma once

#include <optional>

#include <pipit/3d/mesh.hpp>
#include <pipit/3d/ray.hpp>

namespace pipit {

/// Where a ray or a ball meets a mesh.
struct MeshHit {
    float distance = 0;    ///< Along the ray. For `touch`, from the ball's centre.
    Vec3 point;            ///< On the mesh.
    Vec3 normal;           ///< Of length 1, and towards the ray or the ball.
    uint32_t triangle = 0; ///< Its corners are the mesh's indices from three times this.
};

/// A mesh's triangles in a tree of boxes, for picking and for driving. Both sides of a triangle are solid. Questions
/// allocate nothing, and have the same answers on every CPU. Make it in `start`: it is not state.
class MeshCollider {
public:
    static constexpr float any_distance = 1e30f;

    /// Nothing meets it.
    MeshCollider() = default;
    /// Copies the triangles, placed by `transform`, so the mesh need not be kept.
    explicit MeshCollider(const Mesh& mesh, const Transform3& transform = {});

    /// The first triangle that a ray meets within `reach`. No ray slips between triangles that share an edge.
    [[nodiscard]] std::optional<MeshHit> cast_ray(const Ray3& ray, float reach = any_distance) const;
    /// The same, with the whole collider placed by `transform`.
    [[nodiscard]] std::optional<MeshHit> cast_ray(const Ray3& ray, const Transform3& transform,
                                                  float reach = any_distance) const;
    /// The mesh's nearest point within a ball. To free the ball, move it by `normal * (radius - distance)`.
    [[nodiscard]] std::optional<MeshHit> touch(const Sphere& ball) const;
    /// The first thing that stops a ball from moving by `motion`. `distance` is the share of that which it can go.
    [[nodiscard]] std::optional<MeshHit> sweep(const Sphere& ball, Vec3 motion) const;
    /// Where a ball's centre ends if it tries to move by `motion`, and slides along what it meets.
    [[nodiscard]] Vec3 slide(Sphere ball, Vec3 motion) const;

private:
    struct Triangle {
        Vec3 corners[3];
        uint32_t number;
    };
    /// A branch has no `count`, and its children are the boxes `first` and the next.
    struct Box {
        Vec3 low;
        Vec3 high;
        uint32_t first;
        uint32_t count;
    };

    void split(uint32_t box, int32_t depth);
    /// Calls `test(triangle)` for those that may lie within `margin` of the ray, up to `reach`, which it may lower.
    template <class Test>
    void search(const Ray3& ray, const float& margin, const float& reach, Test test) const;

    std::vector<Triangle> triangles_;
    std::vector<Box> boxes_;
};

} // namespace pipit
