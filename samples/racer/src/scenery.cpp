#include "scenery.hpp"

namespace {

constexpr Color cyan = rgb(0x35e0ff);
constexpr Color pink = rgb(0xff3fa8);
constexpr Color sodium = rgb(0xffc878);
constexpr Color steel = rgb(0x9098b0);
constexpr float edge = Track::half_width;
constexpr float lamp_height = 8;
constexpr Vec3 to_moon{0.95f, 0.2f, 0.24f};
constexpr Material glowing{.cull = Cull::none, .lit = false};

float real(int32_t number) { return static_cast<float>(number); }

bool has_arch(int32_t station) { return station >= 224 && station <= 260 && station % 4 == 0; }
/// -1 for a lamp on the left of a station, 1 for one on the right, or 0.
float lamp_side(int32_t station) {
    if (station % 16 != 8 || (station > 220 && station < 270)) return 0;
    return station % 32 == 8 ? 1 : -1;
}
Color arch_color(int32_t station) { return station % 8 == 0 ? cyan : pink; }

/// X is to the right of the road, and -Z along it.
Transform3 frame_at(const Station& station, float across, float above) {
    return Transform3::place(station.point(across, above), Quat::facing(in_space(station.forward)));
}

struct Land {
    float height;
    float from_road;
};

/// The land lies just under the road where that is near, and rolls up into hills further off.
Land land_at(std::span<const Vec3> road, Vec2 point) {
    float nearest = 1e9f;
    float heights = 0;
    float weights = 0;
    for (const Vec3& center : road) {
        const Vec2 away = on_map(center) - point;
        const float squared = dot(away, away) + 40;
        const float weight = 1e9f / (squared * squared * squared);
        nearest = min(nearest, squared);
        heights += center.y * weight;
        weights += weight;
    }
    const float from_road = pipit::sqrt(nearest - 40);
    const float hills = 0.55f + 0.3f * pipit::sin(point.x / 37) * pipit::cos(point.y / 45) +
                        0.15f * pipit::sin((point.x + point.y) / 17);
    const float town = clamp(point.y / 60 - 0.5f, 0.0f, 1.0f); // it is flat there
    return {heights / weights - 2 + clamp(from_road - 26, 0.0f, 110.0f) * 0.42f * hills * town, from_road};
}

} // namespace

void Scenery::build(const Assets& assets, const Track& track) {
    road_ = assets.image("road.png");
    kerb_ = assets.image("kerb.png");
    barrier_ = assets.image("barrier.png");
    grass_ = assets.image("grass.png");
    arrow_ = assets.image("arrow.png");
    windows_ = assets.image("windows.png");
    place_lamps(track);
    // Short pieces, so that most are out of view.
    for (int32_t first = 0; first < Track::stations; first += 16) build_stretch(track, first, 16);
    build_start(track);
    std::vector<Vec3> road;
    for (int32_t i = 0; i < Track::stations; i += 4) road.push_back(track[i].center);
    build_land(road);
    build_town(road);
    build_stars();
    for (const TrackPlace& pad : Track::pads) {
        builder_.grid(1, 2, [&](int32_t column, int32_t row) {
            const float across = pad.across + real(2 * column - 1) * Track::half_pad;
            return Vertex{track[to_int(pad.along) + 1 - row].point(across, 0.05f), {}, {real(column), real(row)}};
        });
    }
    pads_ = builder_.build();
}

void Scenery::place_lamps(const Track& track) {
    for (int32_t i = 0; i < Track::stations; ++i) {
        if (lamp_side(i) != 0) lamps_.push_back({track[i].point(lamp_side(i) * 5, lamp_height - 0.3f), sodium, 24, 3});
        if (has_arch(i)) lamps_.push_back({track[i].point(0, 6.5f), arch_color(i), 15, 0});
    }
    lamps_.push_back({track[-5].point(0, 8), rgb(0xc0c8e0), 28, 0});
}

Color Scenery::light_of(std::span<const Lamp> lamps, Vec3 point) {
    Vec3 light{58, 66, 104};
    for (const Lamp& lamp : lamps) {
        const Vec3 away = lamp.at - point;
        if (abs(away.x) > lamp.range || abs(away.z) > lamp.range) continue;
        const float strength = max(1 - dot(away, away) / (lamp.range * lamp.range), 0.0f);
        light +=
            Vec3{real(lamp.color.r), real(lamp.color.g), real(lamp.color.b)} * (strength * strength * strength * 1.2f);
    }
    const auto part = [](float value) { return static_cast<uint8_t>(min(to_int(value), 255)); };
    return {part(light.x), part(light.y), part(light.z)};
}

void Scenery::light_vertices() {
    Vec2 least{1e9f, 1e9f};
    Vec2 most = -least;
    for (const Vertex& vertex : builder_.vertices) {
        least = {min(least.x, vertex.position.x), min(least.y, vertex.position.z)};
        most = {max(most.x, vertex.position.x), max(most.y, vertex.position.z)};
    }
    const Rect area{least.x, least.y, most.x - least.x, most.y - least.y};
    std::vector<Lamp> nearby;
    for (const Lamp& lamp : lamps_) {
        if (area.grown(lamp.range).contains(on_map(lamp.at))) nearby.push_back(lamp);
    }
    for (Vertex& vertex : builder_.vertices) {
        const Color light = light_of(nearby, vertex.position);
        Color& color = vertex.color;
        color = {static_cast<uint8_t>(color.r * light.r / 255), static_cast<uint8_t>(color.g * light.g / 255),
                 static_cast<uint8_t>(color.b * light.b / 255)};
    }
}

void Scenery::finish(const Material& material) {
    if (material.lit) light_vertices();
    if (Mesh mesh = builder_.place({}).paint(colors::white).build()) pieces_.push_back({std::move(mesh), material});
}

void Scenery::build_stretch(const Track& track, int32_t first, int32_t count) {
    // A band along the track, from one (across, above) to another. Its texture repeats every `period` stations.
    const auto band = [&](Vec2 left, Vec2 right, int32_t columns, float period, float tiles = 1) {
        builder_.grid(columns, count, [&](int32_t column, int32_t row) {
            const float share = real(column) / real(columns);
            const Vec2 at = lerp(left, right, share);
            return Vertex{track[first + count - row].point(at.x, at.y), {}, {share * tiles, real(row) / period}};
        });
    };
    band({-Track::half_road, 0}, {Track::half_road, 0}, 6, 4);
    finish({.texture = road_});
    for (const float side : {-1.0f, 1.0f}) band({side * Track::half_road, 0}, {side * edge, 0}, 1, 2);
    finish({.texture = kerb_, .cull = Cull::none});
    for (const float side : {-1.0f, 1.0f}) band({side * edge, 0.9f}, {side * edge, 0}, 1, 2);
    finish({.texture = barrier_, .cull = Cull::none});
    for (const float side : {-1.0f, 1.0f}) band({side * edge, 0}, {side * 22, -3.2f}, 1, 4);
    finish({.texture = grass_, .cull = Cull::none});

    for (const float side : {-1.0f, 1.0f}) {
        builder_.paint(side < 0 ? cyan : pink);
        band({side * edge, 1.08f}, {side * edge, 0.9f}, 1, 1);
    }
    for (int32_t i = first; i < first + count; ++i) {
        if (lamp_side(i) != 0)
            builder_.place(frame_at(track[i], lamp_side(i) * 5, lamp_height - 0.15f))
                .paint(rgb(0xfff0d0))
                .box({1.6f, 0.2f, 0.6f});
        if (!has_arch(i)) continue;
        builder_.place(frame_at(track[i], 0, -0.5f)).paint(arch_color(i)).grid(8, 1, [](int32_t column, int32_t row) {
            const Vec2 way = direction(pi * real(column) / 8) * (1.03f + 0.05f * real(row));
            return Vertex{{way.x * edge * 1.08f, way.y * 7.5f, 0}};
        });
    }
    finish(glowing);

    for (int32_t i = first; i < first + count; ++i) {
        const float side = lamp_side(i);
        if (side == 0) continue;
        const Transform3 top = frame_at(track[i], side * 5, lamp_height);
        builder_.paint(steel).place(top * Transform3::translation({side * 4.3f, -5, 0})).box({0.25f, 10, 0.25f});
        builder_.place(top * Transform3::translation({side * 1.8f, 0, 0})).box({5.2f, 0.16f, 0.3f});
    }
    finish({});

    // Arrows on the outside of sharp bends.
    for (int32_t i = first; i < first + count; i += 4) {
        if (abs(track[i].bend) < 1 / 62.0f) continue;
        const float side = track[i].bend > 0 ? -1 : 1;
        builder_.place(frame_at(track[i], side * (edge + 1), 2.3f) *
                       Transform3::rotation(Quat::from_angles(-side / 2, 0, side * pi / 2)));
        builder_.paint(rgb(0xffd030)).quad({-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0});
    }
    finish({.texture = arrow_, .wrap = TextureWrap::clamp, .lit = false});
}

void Scenery::build_start(const Track& track) {
    const Transform3 frame = frame_at(track[0], 0, 0);
    const auto checks = [&](Vec3 corner, Vec3 across, Vec3 up) {
        for (int32_t cell = 0; cell < 40; ++cell) {
            const int32_t row = cell / 20;
            const Vec3 at = corner + across * real(cell % 20) + up * real(row);
            builder_.paint((cell + row) % 2 == 0 ? rgb(0xe8e8f0) : rgb(0x181820));
            builder_.place(frame).quad(at, at + across, at + across + up, at + up);
        }
    };
    checks({-Track::half_road, 0.03f, 0.7f}, {0.7f, 0, 0}, {0, 0, -0.7f});
    finish({.depth_bias = 1});
    checks({-9, 5.6f, 0}, {0.9f, 0, 0}, {0, 0.9f, 0});
    finish(glowing);
    for (const float side : {-9.3f, 9.3f})
        builder_.paint(steel).place(frame * Transform3::translation({side, 3, 0})).box({0.6f, 9, 0.6f});
    finish({});
}

void Scenery::build_land(std::span<const Vec3> road) {
    constexpr float cell = 16;
    constexpr int32_t cells = 7;
    Random random(1);
    for (int32_t tile = 0; tile < 8 * 6; ++tile) {
        const int32_t tile_row = tile / 8;
        const Vec2 corner = Vec2{real(tile % 8), real(tile_row)} * (cell * cells) - Vec2{430, 170};
        builder_.grid(cells, cells, [&](int32_t column, int32_t row) {
            const Vec2 at = corner + Vec2{real(column), real(row)} * cell;
            return Vertex{in_space(at, land_at(road, at).height), {}, {real(column), real(row)}};
        });
        finish({.texture = grass_});
        for (int32_t tries = 0; tries < 44; ++tries) {
            const Vec2 at = corner + Vec2{random.unit(), random.unit()} * (cell * cells);
            const float height = random.real(7, 14);
            if (at.y < 20) continue;
            const Land land = land_at(road, at);
            if (land.from_road < 15 || land.from_road > 62) continue;
            builder_.paint(lerp(rgb(0x2f7a58), rgb(0x5c9a50), random.unit()));
            // Two cones with no floor, since the ground is never seen through them.
            for (const float tier : {1.0f, 0.6f}) {
                builder_.at(in_space(at, land.height + height * (tier == 1 ? 0.8f : 1) - 0.5f));
                builder_.grid(5, 1, [&](int32_t column, int32_t row) {
                    const Vec2 out = direction(-tau * real(column % 5) / 5);
                    return Vertex{in_space(out * 0.3f, -0.8f) * (height * tier * real(row)), in_space(out, 0.5f)};
                });
            }
        }
        finish({});
    }
}

void Scenery::build_town(std::span<const Vec3> road) {
    Random random(4);
    for (int32_t block = 0; block < 10; ++block) {
        for (int32_t tower = 0; tower < 6; ++tower) {
            const int32_t street = tower / 2;
            const Vec2 at{real(2 * block + tower % 2) * 31 - 250 + random.real(-5, 5),
                          -40 - real(street) * 38 + random.real(-4, 4)};
            const Vec3 size{4 * real(random.integer(4, 6)), 4 * real(random.integer(3, 8 + 4 * street)), 20};
            const size_t first = builder_.vertices.size();
            builder_.at(in_space(at, land_at(road, at).height + size.y / 2));
            builder_.paint(lerp(rgb(0xffe0b0), rgb(0x90c0ff), random.unit())).box(size);
            const Vec2 shift{real(random.integer(0, 7)) / 8, real(random.integer(0, 7)) / 8};
            for (Vertex& vertex : std::span(builder_.vertices).subspan(first))
                vertex.uv = vertex.uv * Vec2{0.75f, size.y / 32} + shift;
        }
        finish({.texture = windows_, .lit = false});
    }
}

void Scenery::build_stars() {
    Random random(2);
    for (int32_t star = 0; star < 160; ++star) {
        const Vec2 bearing = direction(random.real(0, tau));
        const Vec3 way = in_space(bearing, random.real(0.12f, 0.9f));
        const float size = random.real(0.2f, 0.36f);
        builder_.place(Transform3::rotation(Quat::facing(way)))
            .paint(lerp(rgb(0x585c98), rgb(0xd0d8ff), random.unit()));
        builder_.quad({0, -size, -150}, {size, 0, -150}, {0, size, -150}, {-size, 0, -150});
    }
    builder_.place(Transform3::rotation(Quat::facing(to_moon))).paint(rgb(0xf4f0dc));
    builder_.grid(20, 1, [](int32_t column, int32_t row) {
        const Vec2 rim = direction(tau * real(column % 20) / 20) * (6 * real(row));
        return Vertex{{rim.x, rim.y, -149}};
    });
    stars_ = builder_.build();
    builder_.place({}).paint(colors::white);
}

void Scenery::draw(Scene3& scene, float seconds) const {
    const Vec3 eye = scene.camera().position;
    draw_sky(scene, {rgb(0x04051a), haze, haze});
    scene.draw(stars_, {.cull = Cull::none, .lit = false, .fog = false, .depth = false, .layer = -127},
               Transform3::translation(eye));
    for (const Piece& piece : pieces_) scene.draw(piece.mesh, piece.material);
    scene.draw(pads_, {.texture = arrow_, .depth_bias = 2, .coverage = Coverage::add, .lit = false}, {},
               cyan.faded(0.8f + 0.2f * pipit::sin(seconds * 9)));
    for (const Lamp& lamp : lamps_) {
        if (lamp.glow > 0) draw_glow(scene, lamp.at + normalized(eye - lamp.at), lamp.glow, lamp.color);
    }
}
