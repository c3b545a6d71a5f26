// Text and shapes. SDL2, pixman and OpenGL draw neither, so the peer is cairo.

#include <cairo-ft.h>

#include <pipit/base/random.hpp>

#include "import/font.hpp"
#include "soft/ours.hpp"
#include "support/installation.hpp"

namespace pipit::bench {
namespace {

class CairoPeer : public Contender {
public:
    std::function<void(cairo_t* cairo, uint32_t frame)> draw;

    CairoPeer() : Contender("cairo") {
        cairo_surface_t* surface =
            cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(memory_.pixels()), CAIRO_FORMAT_ARGB32,
                                                screen_width, screen_height, screen_width * 4);
        cairo_ = cairo_create(surface);
        cairo_surface_destroy(surface);
        // Its fastest anti-aliasing, which is coarser than ours.
        cairo_set_antialias(cairo_, CAIRO_ANTIALIAS_FAST);
    }
    ~CairoPeer() override { cairo_destroy(cairo_); }

    [[nodiscard]] cairo_t* cairo() { return cairo_; }
    void run(uint32_t frame) override {
        set_color(cairo_, background);
        cairo_paint(cairo_);
        draw(cairo_, frame);
    }
    std::optional<Picture> picture() override { return memory_.picture(); }

    static void set_color(cairo_t* cairo, Color c) {
        cairo_set_source_rgba(cairo, c.r / 255.0, c.g / 255.0, c.b / 255.0, c.a / 255.0);
    }

private:
    ScreenMemory memory_;
    cairo_t* cairo_;
};

/// A full screen of small print: 42 lines of 186 characters, which Pipit lays out in every frame.
void draw_page(Canvas& canvas, uint32_t frame) {
    constexpr std::string_view prose =
        "A pipit is a small brown bird of open country, which walks where others hop, and sings as it falls through "
        "the air. There are 46 kinds, and few people can tell any two apart. Its nest is a cup of dry grass, well "
        "hidden under a tussock; the cuckoo finds it all the same.";
    for (uint32_t line = 0; line < 42; ++line) {
        const Vec2 at{8, 2 + 17 * static_cast<float>(line)};
        canvas.text(prose.substr((line * 7 + frame % scene_frames) % 80, 186), {.at = at, .size = 14});
    }
}

Match text_match() {
    const std::filesystem::path& file = tools::installation().default_font;
    tools::Characters ascii;
    for (char32_t c = ' '; c <= '~'; ++c) ascii.insert(c);
    auto ours = std::make_unique<SoftPipit>();
    ours->assets.font = tools::import_font(tools::read_file(file), ascii);
    ours->draw = draw_page;

    auto peer = std::make_unique<CairoPeer>();
    FcPattern* pattern = FcPatternBuild(nullptr, FC_FILE, FcTypeString, file.c_str(), nullptr);
    cairo_font_face_t* face = cairo_ft_font_face_create_for_pattern(pattern);
    cairo_set_font_face(peer->cairo(), face);
    cairo_font_face_destroy(face);
    FcPatternDestroy(pattern);
    cairo_set_font_size(peer->cairo(), 14);
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(peer->cairo(), options);
    cairo_font_options_destroy(options);

    // Cairo is given the glyphs already laid out, where Pipit puts them.
    std::vector<std::vector<cairo_glyph_t>> pages(scene_frames);
    FT_Face shapes = cairo_ft_scaled_font_lock_face(cairo_get_scaled_font(peer->cairo()));
    Recorder recorder(&ours->assets);
    for (uint32_t frame = 0; frame < scene_frames; ++frame) {
        draw_page(recorder.begin({.view = {0, 0, screen_width, screen_height}}), frame);
        for (const abi::Glyph& glyph : recorder.finish()->glyphs) {
            const uint32_t codepoint = ours->assets.font.glyphs[glyph.index].codepoint;
            pages[frame].push_back({FT_Get_Char_Index(shapes, codepoint), glyph.at.x, glyph.at.y});
        }
    }
    cairo_ft_scaled_font_unlock_face(cairo_get_scaled_font(peer->cairo()));
    peer->draw = [pages](cairo_t* cairo, uint32_t frame) {
        const std::vector<cairo_glyph_t>& page = pages[frame % scene_frames];
        CairoPeer::set_color(cairo, colors::white);
        cairo_show_glyphs(cairo, page.data(), static_cast<int>(page.size()));
    };
    // Cairo puts glyphs on whole pixels.
    return match_of(9, std::move(ours), std::move(peer));
}

struct Shape {
    enum Kind : uint8_t { circle, rounded_rect, line, star, arc, kinds };

    Kind kind;
    Vec2 at;
    float size;
    float angle;
    Color color;

    [[nodiscard]] std::array<Vec2, 10> star_points() const {
        std::array<Vec2, 10> points;
        for (size_t i = 0; i < points.size(); ++i) {
            points[i] = at + direction(angle + static_cast<float>(i) * tau / 10) * (i % 2 == 0 ? size : size / 2);
        }
        return points;
    }

    void draw(Canvas& canvas) const {
        if (kind == circle) canvas.circle(at, size, color);
        if (kind == rounded_rect) canvas.rounded_rect(Rect::around(at, {3 * size, size}), size / 3, color);
        if (kind == line) canvas.line(at, at + direction(angle) * size * 4, color, {2});
        if (kind == star) canvas.polygon(star_points(), color);
        if (kind == arc) canvas.arc(at, size, angle, 4, color, {2});
    }

    void draw(cairo_t* cairo) const {
        CairoPeer::set_color(cairo, color);
        if (kind == circle || kind == arc) cairo_arc(cairo, at.x, at.y, size, angle, angle + (kind == arc ? 4 : tau));
        if (kind == rounded_rect) {
            const Vec2 reach = Vec2{1.5f, 0.5f} * size - Vec2{size, size} / 3;
            float start = 0;
            for (const Vec2 corner : {Vec2{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
                cairo_arc(cairo, at.x + corner.x * reach.x, at.y + corner.y * reach.y, size / 3, start, start + pi / 2);
                start += pi / 2;
            }
        }
        if (kind == line) {
            for (const Vec2 end : {at, at + direction(angle) * size * 4}) cairo_line_to(cairo, end.x, end.y);
        }
        if (kind == star) {
            for (const Vec2 point : star_points()) cairo_line_to(cairo, point.x, point.y);
        }
        kind == line || kind == arc ? cairo_stroke(cairo) : cairo_fill(cairo);
    }
};

/// 2,000 circles, rounded rectangles, lines, stars and arcs, of radius 4 to 40. Half of them are translucent.
Match shape_match() {
    Random random(7);
    std::vector<std::vector<Shape>> frames(scene_frames);
    for (std::vector<Shape>& shapes : frames) {
        for (int i = 0; i < 2000; ++i) {
            shapes.push_back({static_cast<Shape::Kind>(i % Shape::kinds),
                              {random.real(0, screen_width), random.real(0, screen_height)},
                              random.real(4, 40),
                              random.real(0, tau),
                              rgb(random.bits()).faded(i % 2 == 0 ? 1 : 0.6f)});
        }
    }
    const auto draw = [frames](auto&& surface, uint32_t frame) {
        for (const Shape& shape : frames[frame % scene_frames]) shape.draw(surface);
    };
    auto ours = std::make_unique<SoftPipit>();
    auto peer = std::make_unique<CairoPeer>();
    ours->draw = draw;
    peer->draw = draw;
    return match_of(2, std::move(ours), std::move(peer));
}

} // namespace

void add_vector_benchmarks(std::vector<Benchmark>& benchmarks) {
    benchmarks.insert(benchmarks.end(), {{"soft.text", text_match}, {"soft.shapes", shape_match}});
}

} // namespace pipit::bench
