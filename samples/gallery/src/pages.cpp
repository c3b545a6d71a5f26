#include "pages.hpp"

using namespace pipit;

namespace {

constexpr Color sky = rgb(0x44aaff);
constexpr Color gold = rgb(0xffcc44);
constexpr Color rose = rgb(0xff5577);
constexpr Color slate = rgb(0x405070);

/// Lays out captioned examples, four to a row, each drawn about its own origin.
class Grid {
public:
    explicit Grid(Canvas& canvas) : canvas_(canvas) {}

    void show(std::string_view caption, const auto& draw) {
        const int32_t row = count_ / 4;
        const auto scope = canvas_.scope();
        canvas_.translate({43 + 78 * static_cast<float>(count_++ % 4), 74 + 86 * static_cast<float>(row)});
        canvas_.text(caption, {.at = {0, 34}, .size = 11, .color = rgb(0xa0b0c8), .anchor = Anchor::top});
        draw();
    }

private:
    Canvas& canvas_;
    int32_t count_ = 0;
};

constexpr Rect cell{-30, -30, 60, 60};
constexpr Vec2 star[] = {{0, -28}, {7, -9},   {27, -9}, {11, 4},   {17, 24},
                         {0, 12},  {-17, 24}, {-11, 4}, {-27, -9}, {-7, -9}};
constexpr Vec2 zigzag[] = {{-26, 20}, {-14, -16}, {2, 18}, {24, -14}, {-24, 2}};

void draw_flock(Canvas& canvas, const Art& art) {
    canvas.circle({24, 24}, 20, sky.faded(0.5f));
    canvas.draw(art.bird, {.at = {26, 30}, .scale = 1.5f, .opacity = 0.6f});
    canvas.draw(art.bird, {.at = {38, 38}, .angle = 0.4f, .opacity = 0.6f});
}

} // namespace

void draw_images(Canvas& canvas, const Art& art) {
    Grid grid(canvas);
    const auto bird = [&](const char* caption, const Placement& placement) {
        grid.show(caption, [&] { canvas.draw(art.bird, placement); });
    };
    bird("plain", {});
    bird("angle", {.angle = 0.6f, .scale = 1.5f});
    bird("scale", {.scale = {2, 1}});
    bird("source", {.scale = 3, .source = {14, 4, 18, 16}});
    bird("flip x", {.scale = 1.5f, .flip = Flip::x});
    bird("flip y", {.scale = 1.5f, .flip = Flip::y});
    bird("diagonal", {.scale = 1.5f, .flip = Flip::diagonal});
    grid.show("pivot", [&] {
        for (const float angle : {0.0f, tau / 3, -tau / 3}) canvas.draw(art.bird, {.angle = angle, .pivot = {0.5f, 1}});
    });
    bird("tint", {.scale = 1.5f, .tint = sky});
    bird("opacity", {.scale = 1.5f, .opacity = 0.4f});
    for (const Filter filter : {Filter::nearest, Filter::bilinear}) {
        grid.show(filter == Filter::nearest ? "nearest" : "bilinear", [&] {
            canvas.set_filter(filter);
            canvas.draw(art.bird, {.angle = -0.2f, .scale = 4, .source = {17, 4, 14, 14}});
        });
    }
    const auto blended = [&](const char* caption, Blend blend) {
        grid.show(caption, [&] {
            canvas.rect(cell, Paint::linear({-30, 0}, rgb(0x002060), {30, 0}, rgb(0xb0d0ff)));
            canvas.set_blend(blend);
            canvas.draw(art.bird, {.scale = 1.75f});
            canvas.circle({-18, 18}, 10, rose);
        });
    };
    blended("normal", Blend::normal);
    blended("add", Blend::add);
    blended("multiply", Blend::multiply);
    grid.show("sheared", [&] {
        canvas.transform({.y_axis = {-0.5f, 1}});
        canvas.draw(art.bird, {.scale = 1.5f});
    });
    grid.show("surface", [&] {
        canvas.set_filter(Filter::nearest);
        canvas.draw(art.pattern, {.scale = 3.5f});
    });
    grid.show("and turned", [&] { canvas.draw(art.pattern, {.angle = 0.5f, .scale = 2.5f}); });
    bird("small", {.scale = 0.5f});
    bird("off a pixel", {.at = {0.5f, 0.25f}});
}

void draw_shapes(Canvas& canvas, const Art& /*art*/) {
    Grid grid(canvas);
    const Paint sunset = Paint::linear({-20, -25}, gold, {20, 25}, rose);
    const Paint ball = Paint::radial({-8, -10}, colors::white, 40, rgb(0x0050c0));
    const auto nested = [&](const char* caption, const auto& draw) {
        grid.show(caption, [&] {
            draw(gold, Stroke{.width = 3});
            canvas.scale(0.6f);
            draw(sky, filled);
        });
    };
    nested("rect", [&](Color color, Stroke stroke) { canvas.rect(cell, color, stroke); });
    nested("rounded", [&](Color color, Stroke stroke) { canvas.rounded_rect(cell, 14, color, stroke); });
    nested("circle", [&](Color color, Stroke stroke) { canvas.circle({}, 30, color, stroke); });
    nested("ellipse", [&](Color color, Stroke stroke) { canvas.ellipse({}, {34, 22}, color, stroke); });
    grid.show("lines", [&] {
        for (int i = 0; i < 7; ++i) {
            const auto step = static_cast<float>(i);
            canvas.line({-28, 28}, Vec2{-28, 28} + direction(-step * pi / 12) * 56, sky, {.width = 0.25f + step / 2});
        }
    });
    grid.show("caps", [&] {
        canvas.line({-22, -8}, {22, -20}, gold, {.width = 12});
        canvas.line({-22, 20}, {22, 8}, sky, {.width = 12, .cap = Cap::round});
    });
    grid.show("arcs", [&] {
        canvas.arc({}, 26, -pi / 2, 4.5f, gold, {.width = 7});
        canvas.arc({}, 13, 0, -4, sky.faded(0.7f), {.width = 8, .cap = Cap::round});
    });
    grid.show("pies", [&] {
        canvas.pie({-2, 0}, 28, 0.6f, tau - 1.2f, gold);
        canvas.pie({7, 0}, 24, -0.5f, 1, sky, {.width = 2});
    });
    grid.show("polygon", [&] { canvas.polygon(star, gold); });
    grid.show("outline", [&] { canvas.polygon(star, sky.faded(0.6f), {.width = 4}); });
    grid.show("polyline", [&] { canvas.polyline(zigzag, gold.faded(0.6f), {.width = 6}); });
    grid.show("round", [&] { canvas.polyline(zigzag, sky.faded(0.6f), {.width = 9, .cap = Cap::round}); });
    grid.show("linear", [&] { canvas.rounded_rect(cell, 8, sunset); });
    grid.show("radial", [&] { canvas.circle({}, 30, ball); });
    grid.show("any shape", [&] { canvas.polygon(star, sunset); });
    grid.show("to clear", [&] { canvas.rect(cell, Paint::radial({}, gold, 30, colors::transparent)); });
    grid.show("turned", [&] {
        canvas.rotate(0.4f);
        canvas.rounded_rect(cell.grown(-7), 8, sunset, {.width = 6});
    });
    grid.show("sheared", [&] {
        canvas.transform({.y_axis = {-0.4f, 0.8f}});
        canvas.rounded_rect(cell.grown(-4), 12, sunset, {.width = 6});
    });
    grid.show("squashed", [&] {
        canvas.scale({1, 0.5f});
        canvas.circle({}, 30, ball);
    });
    grid.show("tiny", [&] {
        for (int i = 0; i < 6; ++i) {
            const auto step = static_cast<float>(i);
            canvas.circle({10 * step - 25, -8}, 0.3f + 0.7f * step, gold);
            canvas.rect({10 * step - 27, 4, 0.25f * (step + 1), 16}, sky);
        }
    });
}

void draw_text(Canvas& canvas, const Art& /*art*/) {
    float y = 40;
    for (const float size : {8.0f, 11.0f, 16.0f, 26.0f}) {
        y += canvas.text("A small brown bird, 0123", {.at = {10, y}, .size = size}).y;
    }
    canvas.text("AVATAR To. Café, señor, Größe", {.at = {10, y}, .size = 20, .color = gold});

    constexpr Rect box{10, 146, 300, 70};
    canvas.rect(box, slate, {.width = 1});
    for (int i = 0; i < 9; ++i) {
        const int row = i / 3;
        const Vec2 at = box.corner() + box.size() * Vec2{static_cast<float>(i % 3), static_cast<float>(row)} / 2;
        canvas.text("anchor", {.at = at, .size = 13, .anchor = static_cast<Anchor>(i)});
        canvas.circle(at, 2, rose);
    }

    float x = 10;
    for (const Align align : {Align::left, Align::center, Align::right}) {
        const TextStyle style{.at = {x, 228}, .size = 12, .wrap = 94, .align = align, .line_spacing = 1.1f};
        constexpr std::string_view words = "Long lines wrap at spaces and well-placed hyphens.\nBreaks stay.";
        canvas.rect({x, style.at.y, style.wrap, canvas.assets().measure(words, style).y}, slate);
        canvas.text(words, style);
        x += 103;
    }

    canvas.line({10, 450}, {310, 450}, slate);
    canvas.text("Big", {.at = {10, 450}, .size = 110, .color = sky.faded(0.7f), .anchor = Anchor::baseline_left});
    canvas.translate({240, 385});
    canvas.rotate(-0.5f);
    canvas.text("Turned", {.size = 30, .color = rose, .anchor = Anchor::center});
}

void draw_tiles(Canvas& canvas, const Art& art) {
    constexpr int32_t side = 24;
    std::array<Tile, side * side> map;
    for (int32_t i = 0; i < side * side; ++i) {
        const int32_t x = i % side - side / 2;
        const int32_t y = i / side - side / 2;
        map[i] = abs(x) + abs(y) < 2 ? 2 : (x * y + x) % 5 == 3 ? 3 : 1;
    }
    const auto window = [&](Vec2 center, float angle, Filter filter) {
        const auto scope = canvas.scope();
        canvas.clip(Rect::around(center, {146, 116}));
        canvas.translate(center);
        canvas.rotate(angle);
        canvas.scale(1.9392626f);
        canvas.set_filter(filter);
        canvas.tiles(art.tiles, {.tiles = map, .columns = side, .at = {-200, -200}});
    };
    window({83, 98}, 0, Filter::nearest);
    window({237, 98}, 0, Filter::bilinear);
    window({83, 222}, 0.4f, Filter::nearest);
    window({237, 222}, 0.4f, Filter::bilinear);

    canvas.nine_slice(art.panel, {10, 336, 146, 60}, {.border = 9});
    canvas.nine_slice(art.panel, {10, 404, 120, 66}, {.border = 9, .scale = 2, .tint = gold.faded(0.6f)});
    canvas.nine_slice(art.panel, {140, 404, 12, 66}, {.border = 9});
    {
        const auto scope = canvas.scope();
        canvas.translate({237, 403});
        canvas.rotate(-0.3f);
        canvas.nine_slice(art.panel, {-60, -40, 120, 80}, {.border = 9, .scale = 1.5f, .tint = sky.faded(0.7f)});
    }

    std::array<Tile, 8> flips;
    for (size_t i = 0; i < flips.size(); ++i) flips[i] = {4, static_cast<Flip>(i)};
    canvas.translate({32, 292});
    canvas.scale(2);
    canvas.set_filter(Filter::nearest);
    canvas.tiles(art.tiles, {.tiles = flips, .columns = 8});
}

void draw_layers(Canvas& canvas, const Art& art) {
    Grid grid(canvas);
    const auto discs = [&](const char* caption, int32_t layer_step) {
        grid.show(caption, [&] {
            float x = -14;
            int32_t layer = 0;
            for (const Color color : {rose, gold, sky}) {
                canvas.set_layer(layer += layer_step);
                canvas.circle({x, 0}, 17, color);
                x += 14;
            }
        });
    };
    discs("in order", 0);
    discs("layered", -1);
    grid.show("clipped", [&] {
        canvas.clip(cell.grown(-6));
        canvas.clear(slate);
        canvas.draw(art.bird, {.scale = 2.5f});
    });
    grid.show("twice", [&] {
        canvas.clip({-30, -30, 44, 44});
        canvas.clear(slate);
        canvas.clip({-14, -14, 44, 44});
        canvas.circle({}, 17, gold);
    });

    const auto paint_flock = [&](Canvas& inner) { draw_flock(inner, art); };
    const Image flock = canvas.target("flock", cell.size(), 0, paint_flock);
    grid.show("direct", [&] {
        canvas.translate(cell.corner());
        draw_flock(canvas, art);
    });
    grid.show("target", [&] { canvas.draw(flock); });
    grid.show("placed", [&] { canvas.draw(flock, {.angle = 0.5f, .tint = gold, .flip = Flip::x}); });
    grid.show("coarse", [&] {
        canvas.set_filter(Filter::nearest);
        canvas.draw(canvas.target("coarse", {cell.size(), 0.25f}, 0, paint_flock));
    });
    grid.show("nested", [&] {
        canvas.draw(canvas.target("outer", cell.size(), 0, [&](Canvas& outer) {
            outer.clear(slate);
            const Image dot = outer.target("dot", {20, 20}, 0, [](Canvas& inner) { inner.circle({10, 10}, 9, gold); });
            for (const float place : {12.0f, 30.0f, 48.0f}) outer.draw(dot, {.at = {place, place}});
        }));
    });
    grid.show("light map", [&] {
        canvas.nine_slice(art.panel, cell, {.border = 9});
        canvas.draw(art.bird, {.scale = 1.5f});
        canvas.set_blend(Blend::multiply);
        canvas.draw(canvas.target("lights", cell.size(), 0, [](Canvas& lights) {
            lights.clear(rgb(0x303030));
            lights.set_blend(Blend::add);
            lights.circle({40, 22}, 30, Paint::radial({40, 22}, colors::white, 30, colors::black));
        }));
    });
    grid.show("transforms", [&] {
        for (int i = 0; i < 9; ++i) {
            canvas.rect(cell, lerp(sky, rose, static_cast<float>(i) / 8), {.width = 2});
            canvas.rotate(0.25f);
            canvas.scale(0.8f);
        }
    });
}
