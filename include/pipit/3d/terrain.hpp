#pragma once

// A landscape of heights and colours that a game can dig into. See docs/terrain.md.

#include <pipit/3d/ray.hpp>
#include <pipit/3d/scene.hpp>
#include <pipit/base/archive.hpp>

namespace pipit {

class Context;

/// One column of a terrain.
struct Ground {
    float height = 0;
    Color color = colors::white;
};

/// How a terrain's columns are laid out. Column (0, 0) is at the origin; columns go along X and rows along Z.
struct TerrainLayout {
    float spacing = 1;    ///< From one column to the next.
    bool repeats = false; ///< It goes on for ever, as copies of itself.
    float floor = -1e9f;  ///< Nothing digs below this.
};

/// Make it in `start`, and list it in `state`, which keeps only what has changed since.
class Terrain {
public:
    static constexpr int32_t max_side = 4096;

    /// Each column is drawn out to about this many times `spacing`, every other one to twice as far, and so on. It is
    /// at least 33.
    float detail = 40;

    /// No ground at all.
    Terrain() = default;
    /// Asks `ground_at(column, row)` for each `Ground`. Each side is held between 1 and `max_side`.
    Terrain(int32_t columns, int32_t rows, const TerrainLayout& layout, auto ground_at) : layout_(layout) {
        allocate(columns, rows);
        for (int32_t row = 0; row < rows_; ++row) {
            for (int32_t column = 0; column < columns_; ++column) original_.push_back(ground_at(column, row));
        }
        begin();
    }
    /// A column for each texel of `heights`, in which black is 0 and white is `tallest`. `colors` is stretched over it.
    Terrain(const Context& ctx, Image heights, float tallest, Image colors, const TerrainLayout& layout = {});

    [[nodiscard]] int32_t columns() const { return columns_; }
    [[nodiscard]] int32_t rows() const { return rows_; }
    /// Past the edge of a terrain that does not repeat, this is the nearest column.
    [[nodiscard]] Ground get(int32_t column, int32_t row) const { return cell(column, row).ground; }
    /// Past such an edge, it does nothing.
    void set(int32_t column, int32_t row, Ground ground);

    /// Of the surface, as it is drawn close up, above or below `point`.
    [[nodiscard]] float height_at(Vec3 point) const;
    /// Of that surface's flat triangle, with length 1. The light is smoother than this.
    [[nodiscard]] Vec3 normal_at(Vec3 point) const;
    /// That of the nearest column.
    [[nodiscard]] Color color_at(Vec3 point) const;
    /// The distance at which a ray first is at or under the surface, if that is within `reach`.
    [[nodiscard]] std::optional<float> cast_ray(const Ray3& ray, float reach) const;

    /// Takes out the ground inside a ball; what was above it falls in. What is laid bare is painted over with `scar`.
    /// Returns the volume that went.
    float dig(const Sphere& ball, Color scar = colors::transparent);
    /// Undoes every change.
    void restore();

    /// Draws as far as the camera or a linear fog lets it be seen. The material's texture covers `tile` columns.
    void draw(Scene3& scene, const Material& material = {}, float tile = 8) const;

    void state(Archive& archive);

private:
    friend class TerrainPainter;

    /// Changes are kept by squares of this many columns a side.
    static constexpr int32_t patch_side = 8;

    struct Cell {
        Ground ground;
        PackedNormal normal;
    };
    struct Slope {
        float height;
        Vec2 rise; ///< For each unit along X and Z.
    };

    void allocate(int32_t columns, int32_t rows);
    void begin();
    [[nodiscard]] int32_t fold(int32_t place, int32_t side) const {
        if (place >= 0 && place < side) return place;
        return layout_.repeats ? (place % side + side) % side : clamp(place, 0, side - 1);
    }
    [[nodiscard]] Cell cell(int32_t column, int32_t row) const {
        return cells_.empty() ? Cell{} : cells_[fold(row, rows_) * columns_ + fold(column, columns_)];
    }
    [[nodiscard]] bool covers(int32_t column, int32_t row) const;
    [[nodiscard]] Vec2 in_columns(Vec3 point) const;
    [[nodiscard]] Slope slope_at(Vec3 point) const;
    [[nodiscard]] PixelRect patch(uint32_t number) const;
    void store(int32_t column, int32_t row, Ground ground);
    void shade(const PixelRect& area);

    TerrainLayout layout_;
    int32_t columns_ = 0;
    int32_t rows_ = 0;
    std::vector<Ground> original_;
    std::vector<Cell> cells_;
    std::vector<uint8_t> changed_; ///< For each patch.
    // No column has been outside these.
    float lowest_ = 0;
    float highest_ = 0;
    // The same for `original_`.
    float first_lowest_ = 0;
    float first_highest_ = 0;
};

} // namespace pipit
