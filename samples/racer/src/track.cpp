#include "track.hpp"

namespace {

/// The circuit is a B-spline through the space between these.
constexpr Vec3 guides[] = {{-80, 0, 0},    {0, 0, 0},      {80, 0, 0},     {160, 0, 0},   {240, 1, 5},   {268, 6, 75},
                           {225, 12, 130}, {165, 16, 92},  {105, 19, 105}, {98, 13, 170}, {170, 7, 215}, {185, 3, 290},
                           {120, 2, 315},  {68, 2, 268},   {32, 2, 236},   {0, 12, 208},  {-32, 3, 180}, {-72, 1, 144},
                           {-125, 1, 118}, {-180, 2, 165}, {-245, 1, 160}, {-235, 0, 85}, {-165, 0, 62}, {-155, 0, 2}};
constexpr int32_t guide_count = std::size(guides);

/// `t` runs from 0 to 1 round the circuit.
Vec3 spline(float t) {
    const int32_t first = floor_to_int(t * guide_count);
    const float u = t * guide_count - static_cast<float>(first);
    const float v = 1 - u;
    const float weights[] = {v * v * v, 4 - 3 * u * u * (1 + v), 4 - 3 * v * v * (1 + u), u * u * u};
    Vec3 sum;
    for (int32_t i = 0; i < 4; ++i) sum += guides[(first + i) % guide_count] * (weights[i] / 6);
    return sum;
}

float bend_through(Vec2 a, Vec2 b, Vec2 c) { return 2 * cross(normalized(b - a), normalized(c - b)) / distance(a, c); }

} // namespace

Track::Track() {
    lay_out();
    plan_racing_line();
    MeshBuilder road;
    road.grid(2, stations, [this](int32_t column, int32_t row) {
        return Vertex{(*this)[row].point(static_cast<float>(column - 1) * half_width)};
    });
    surface_ = MeshCollider(road.build());
}

void Track::lay_out() {
    constexpr int32_t steps = 16 * stations;
    std::vector<Vec3> at(steps + 1);
    for (int32_t step = 0; step <= steps; ++step) at[step] = spline(static_cast<float>(step) / steps);
    for (int32_t step = 0; step < steps; ++step) spacing += distance(at[step], at[step + 1]) / stations;
    float owed = 0;
    for (int32_t step = 0, next = 0; next < stations; ++step) {
        const float stride = distance(at[step], at[step + 1]);
        if (owed <= stride) {
            stations_[next++].center = lerp(at[step], at[step + 1], owed / stride);
            owed += spacing;
        }
        owed -= stride;
    }
    const auto center = [this](int32_t i) { return on_map((*this)[i].center); };
    for (int32_t i = 0; i < stations; ++i) {
        stations_[i].forward = normalized(center(i + 1) - center(i - 1));
        stations_[i].bend = bend_through(center(i - 5), center(i), center(i + 5));
    }
}

void Track::plan_racing_line() {
    // The line is a springy strip between the kerbs. Long stretches settle first, and then short ones.
    std::array<Vec2, 4 * stations> points; // Several laps, so that a neighbour is found with no division.
    const auto place = [&](int32_t i) {
        const Vec2 point = on_map(stations_[i].point(stations_[i].line));
        for (int32_t lap = 0; lap < 4; ++lap) points[lap * stations + i] = point;
    };
    const auto line = [&](int32_t i) { return points[stations + i]; };
    for (int32_t i = 0; i < stations; ++i) place(i);
    for (int32_t pass = 0; pass < 160; ++pass) {
        const int32_t reach = 8 >> pass / 40;
        for (int32_t i = 0; i < stations; ++i) {
            const Vec2 smooth =
                ((line(i - reach) + line(i + reach)) * 4 - line(i - 2 * reach) - line(i + 2 * reach)) / 6;
            Station& station = stations_[i];
            station.line = clamp(station.line + dot(smooth - line(i), right_of(station.forward)) / 2, -4.6f, 4.6f);
            place(i);
        }
    }
    // Backwards, and twice round, so that each station knows of the corner that it must brake for.
    constexpr float cornering = 22;
    constexpr float slowing = 20;
    float next = 99;
    for (int32_t i = 2 * stations; i-- > 0;) {
        const float bend = max(abs(bend_through(line(i - 3), line(i), line(i + 3))), 0.001f);
        next = stations_[wrapped(i)].pace = pipit::sqrt(min(cornering / bend, next * next + 2 * slowing * spacing));
    }
}

TrackPlace Track::locate(Vec2 point, float along) const {
    const auto past = [&](int32_t i) { return dot(point - on_map((*this)[i].center), (*this)[i].forward); };
    int32_t i = floor_to_int(along) - 3;
    for (const int32_t last = i + 6; i < last && past(i + 1) >= 0;) ++i;
    const float share = clamp(past(i) / (past(i) - past(i + 1)), 0.0f, 1.0f);
    const auto across = [&](int32_t k) { return cross((*this)[k].forward, point - on_map((*this)[k].center)); };
    return {static_cast<float>(i) + share, lerp(across(i), across(i + 1), share)};
}

MeshHit Track::ground(Vec2 point, float along) const {
    const float about = (*this)[floor_to_int(along)].center.y;
    return surface_.cast_ray({in_space(point, about + 5), {0, -1, 0}})
        .value_or(MeshHit{0, in_space(point, about), {0, 1, 0}});
}
