#pragma once

// glTF models. See docs/models.md.
//
//     fox = Model(ctx.assets, "fox.glb");                // in start
//     animator.play(fox.clip("Walk"));                   // in tick
//     animator.tick(ctx.dt);
//     fox.draw(scene, transform, fox.pose(animator));    // in draw

#include <string_view>

#include <pipit/3d/hierarchy.hpp>
#include <pipit/3d/scene.hpp>
#include <pipit/assets.hpp>

namespace pipit {

namespace detail {
struct ModelData;
}

/// One of a model's animations. It is plain state. The empty one leaves a model at rest.
struct ModelClip {
    uint32_t id = 0;    ///< The `name_id` of its name.
    float duration = 0; ///< In seconds.

    constexpr bool operator==(const ModelClip&) const = default;
    constexpr explicit operator bool() const { return id != 0; }
    void state(auto& archive) { archive.parts(id, duration); }
};

/// How a clip starts.
struct ClipStart {
    float fade = 0.2f; ///< The seconds in which it takes over from what was playing.
    bool loop = true;  ///< Otherwise it stays at its end.
};

/// Plays clips, and fades from each to the next. It is plain state, and any number can share a model.
class Animator {
public:
    float speed = 1; ///< Below 0, clips run backwards.

    /// Starts a clip, unless it is already the one playing.
    void play(ModelClip clip, const ClipStart& how = {}) {
        if (clip != layers_[0].clip) restart(clip, how);
    }
    /// Starts a clip from its beginning, whatever is playing.
    void restart(ModelClip clip, const ClipStart& how = {});
    /// Moves its clips and their fade on by `dt` seconds. `speed` applies to the clips alone.
    void tick(float dt);

    /// The one that was started last, even while it fades in or after it has finished.
    [[nodiscard]] ModelClip clip() const { return layers_[0].clip; }
    /// How far into that clip it is, in seconds.
    [[nodiscard]] float time() const { return layers_[0].time; }
    /// True once a clip that does not loop has reached its end.
    [[nodiscard]] bool finished() const;

    void state(auto& archive) { archive.parts(speed, layers_, fade_, last_dt_); }

private:
    friend class Model;

    struct Layer {
        ModelClip clip;
        float time = 0;
        float weight = 0;
        bool loop = true;

        [[nodiscard]] float time_after(float seconds) const;
        void state(auto& archive) { archive.parts(clip, time, weight, loop); }
    };

    Layer layers_[4]; ///< The newest first. The rest are fading out.
    float fade_ = 0;
    float last_dt_ = 0;
};

/// Meshes, materials, nodes and animations from a `.gltf` or `.glb` file. Make it in `start`: it is not state.
/// Copies share their meshes, and each has its own materials.
class Model {
public:
    /// A model with nothing in it.
    Model() = default;
    /// A missing file logs an error, and gives a placeholder.
    Model(const Assets& assets, std::string_view path);

    /// Draws it at rest.
    void draw(Scene3& scene, const Transform3& transform = {}, Color tint = colors::white) const {
        draw(scene, transform, rest(), tint);
    }
    /// Draws it in a pose, each part at the level of detail that its size on the screen needs.
    void draw(Scene3& scene, const Transform3& transform, const Hierarchy& pose, Color tint = colors::white) const;

    /// The animation of that name. If there is none, the clip is false.
    [[nodiscard]] ModelClip clip(std::string_view name) const;
    /// The number of the first node of that name, or `Hierarchy::none`.
    [[nodiscard]] int32_t node(std::string_view name) const;
    /// The first material of that name, to change, or null.
    [[nodiscard]] Material* material(std::string_view name);

    /// Its nodes, as the file places them.
    [[nodiscard]] const Hierarchy& rest() const { return rest_; }
    /// Its nodes at rest, to change and then draw. They last until the next call of `pose`.
    [[nodiscard]] Hierarchy& pose() const { return pose_ = rest(); }
    /// The same, as an animator has them. `between` is `Canvas::interpolation`.
    [[nodiscard]] Hierarchy& pose(const Animator& animator, float between = 1) const;
    /// Moves the nodes that a clip animates towards where it has them at a time, by a `weight` from 0 to 1.
    void mix(Hierarchy& pose, ModelClip clip, float seconds, float weight = 1) const;

    /// A ball that holds it at rest.
    [[nodiscard]] Sphere bounds() const;
    /// All its triangles at rest and in full detail, as for a `MeshCollider`. Materials' colours are left out.
    [[nodiscard]] Mesh merged() const;

private:
    std::shared_ptr<const detail::ModelData> data_;
    std::vector<Material> materials_;
    Hierarchy rest_;
    // Room to work in, taken when it loads.
    mutable Hierarchy pose_;
    mutable Hierarchy layer_;
    mutable std::vector<Transform3> placed_; ///< The nodes, then one part's joints.
};

} // namespace pipit
