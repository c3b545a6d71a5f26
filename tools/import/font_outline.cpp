#include <pipit/base/geometry.hpp>

#include "import/harfbuzz.hpp"

namespace pipit::tools {
namespace {

using Points = std::vector<abi::OutlinePoint>;
using Kind = abi::OutlinePoint::Kind;

void add(void* points, Kind kind, Vec2 at) {
    const auto whole = [](float value) {
        return static_cast<int16_t>(clamp(round_to_int(value), INT16_MIN, INT16_MAX));
    };
    static_cast<Points*>(points)->push_back({whole(at.x), whole(at.y), kind});
}

void add_quadratic(void* points, Vec2 control, Vec2 end) {
    add(points, Kind::control, control);
    add(points, Kind::curve, end);
}

/// Cuts a cubic into equal pieces, and gives each the quadratic that shares its ends and its middle.
void add_cubic(void* points, Vec2 p0, Vec2 p1, Vec2 p2, Vec2 p3) {
    const Vec2 linear = 3 * (p1 - p0);
    const Vec2 square = 3 * (p2 - 2 * p1 + p0);
    const Vec2 cube = p3 - 3 * p2 + 3 * p1 - p0;
    const auto at = [&](float t) { return p0 + (linear + (square + cube * t) * t) * t; };

    // One quadratic strays by sqrt(3)/36 of the cubic term, and that falls with the cube of the number of pieces.
    constexpr float tolerance = 0.5f; // Font units, the same as rounding.
    constexpr float most_pieces = 16;
    const float error = length(cube) * 0.0481f;
    float pieces = 1;
    while (pieces < most_pieces && error > tolerance * pieces * pieces * pieces) ++pieces;

    for (int i = 0; i < to_int(pieces); ++i) {
        const Vec2 start = at(i / pieces);
        const Vec2 end = i + 1 == pieces ? p3 : at((i + 1) / pieces);
        add_quadratic(points, 2 * at((i + 0.5f) / pieces) - (start + end) / 2, end);
    }
}

template <Kind kind>
void on_point(hb_draw_funcs_t*, void* points, hb_draw_state_t*, float x, float y, void*) {
    add(points, kind, {x, y});
}

void on_quadratic(hb_draw_funcs_t*, void* points, hb_draw_state_t*, float x1, float y1, float x, float y, void*) {
    add_quadratic(points, {x1, y1}, {x, y});
}

void on_cubic(hb_draw_funcs_t*, void* points, hb_draw_state_t* pen, float x1, float y1, float x2, float y2, float x,
              float y, void*) {
    add_cubic(points, {pen->current_x, pen->current_y}, {x1, y1}, {x2, y2}, {x, y});
}

} // namespace

void add_outline(hb_font_t* font, hb_codepoint_t glyph, Points& points) {
    const Owned pen(hb_draw_funcs_create(), hb_draw_funcs_destroy);
    hb_draw_funcs_set_move_to_func(pen, on_point<Kind::move>, nullptr, nullptr);
    hb_draw_funcs_set_line_to_func(pen, on_point<Kind::line>, nullptr, nullptr);
    hb_draw_funcs_set_quadratic_to_func(pen, on_quadratic, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(pen, on_cubic, nullptr, nullptr);
    draw_glyph(font, glyph, pen, &points);
}

} // namespace pipit::tools
