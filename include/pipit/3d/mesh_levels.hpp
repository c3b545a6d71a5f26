#pragma once

#include <pipit/3d/scene.hpp>

namespace pipit {

/// One thing at several levels of detail. It is drawn at the coarsest that looks the same, to within about a pixel.
class MeshLevels {
public:
    /// Adds a level that is coarser than those so far. `error` is how far it strays from the true shape, in the mesh's
    /// own units, so the first level's is 0. An empty mesh makes the thing vanish once `error` is that small.
    MeshLevels& add(Mesh mesh, float error = 0);

    /// Which level to draw, counted from 0. With no levels, that is 0 too.
    [[nodiscard]] size_t choose(const Scene3& scene, const Transform3& transform = {}) const;
    /// Draws the level that `choose` gives.
    void draw(Scene3& scene, const Material& material, const Transform3& transform = {},
              Color tint = colors::white) const;

    [[nodiscard]] size_t size() const { return levels_.size(); }
    /// A level's mesh, finest first. `level` must be below `size`.
    [[nodiscard]] const Mesh& operator[](size_t level) const { return levels_[level].mesh; }

private:
    struct Level {
        Mesh mesh;
        float error;
    };

    std::vector<Level> levels_;
};

} // namespace pipit
