#pragma once

// All that stands still. The lamps' light is worked into its vertices' colours, which leaves the scene's eight lights
// for the cars.

#include "track.hpp"

class Scenery {
public:
    static constexpr float sight = 260; ///< The fog hides all beyond this.
    static constexpr Color haze = rgb(0x241a45);

    void build(const Assets& assets, const Track& track);
    /// `seconds` makes the pads pulse.
    void draw(Scene3& scene, float seconds) const;
    /// The light of the moon and the lamps at a point.
    [[nodiscard]] Color light_at(Vec3 point) const { return light_of(lamps_, point); }

private:
    struct Piece {
        Mesh mesh;
        Material material;
    };
    struct Lamp {
        Vec3 at;
        Color color;
        float range;
        float glow; ///< The radius of its halo.
    };

    [[nodiscard]] static Color light_of(std::span<const Lamp> lamps, Vec3 point);
    void place_lamps(const Track& track);
    void build_stretch(const Track& track, int32_t first, int32_t count);
    void build_start(const Track& track);
    void build_land(std::span<const Vec3> road);
    void build_town(std::span<const Vec3> road);
    void build_stars();
    /// Shades what is in `builder_`, by the lamps that reach it.
    void light_vertices();
    /// Turns what is in `builder_` into a piece. A lit one gets the lamps' light.
    void finish(const Material& material);

    Image road_, kerb_, barrier_, grass_, arrow_, windows_;
    MeshBuilder builder_;
    std::vector<Piece> pieces_;
    std::vector<Lamp> lamps_;
    Mesh pads_;
    Mesh stars_;
};
