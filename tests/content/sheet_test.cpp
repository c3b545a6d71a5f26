// Aseprite files, exported sheets, grids, and art in several sizes.

#include <pipit/sheet.hpp>

#include "content/content_test.hpp"
#include "engine/rig.hpp"
#include "import/aseprite/sprite.hpp"
#include "support/test_data.hpp"

namespace pipit::tools {
namespace {

using Text = std::string;

template <class Number>
Text numbers(std::initializer_list<int64_t> values) {
    Text bytes;
    for (const int64_t value : values) bytes.append(reinterpret_cast<const char*>(&value), sizeof(Number));
    return bytes;
}
constexpr auto bytes = numbers<uint8_t>;
constexpr auto words = numbers<uint16_t>;
constexpr auto dwords = numbers<uint32_t>;

Text zeros(size_t count) { return Text(count, 0); }
Text sized(const Text& body) { return dwords({static_cast<int64_t>(body.size() + 4)}) + body; }
Text named(const Text& name) { return words({static_cast<int64_t>(name.size())}) + name; }
Text pixels_of(const Bitmap& image) { return Text(text_of(std::as_bytes(std::span(image.colors)))); }

// The parts of an Aseprite file.
struct LayerSpec {
    int flags = 1;
    int type = 0;
    int level = 0;
    BlendMode mode = BlendMode::normal;
    int opacity = 255;
};
Text layer(LayerSpec l = {}) {
    return words({0x2004, l.flags, l.type, l.level, 0, 0, static_cast<int>(l.mode)}) + dwords({l.opacity}) +
           named("layer") + dwords({0});
}
Text cel_start(int layer, int x, int y, int type, int z = 0) {
    return words({0x2005, layer, x, y}) + bytes({255}) + words({type, z}) + zeros(5);
}
Text cel(int layer, const Bitmap& image, int x = 0, int y = 0, int z = 0) {
    return cel_start(layer, x, y, 2, z) + words({image.width, image.height}) + zlib_of(pixels_of(image));
}
Text tag(const Text& name, int from, int to, int direction, int repeats) {
    return words({0x2018, 1}) + zeros(8) + words({from, to}) + bytes({direction}) + words({repeats}) + zeros(10) +
           named(name);
}
Text frame(const std::vector<Text>& chunks, int milliseconds = 100) {
    Text body = words({0xf1fa, static_cast<int64_t>(chunks.size()), milliseconds, 0, 0, 0});
    for (const Text& chunk : chunks) body += sized(chunk);
    return sized(body);
}
Text sprite(int width, int height, const std::vector<Text>& frames, int depth = 32, int flags = 1) {
    Text body =
        words({0xa5e0, static_cast<int64_t>(frames.size()), width, height, depth}) + dwords({flags}) + zeros(110);
    for (const Text& one : frames) body += one;
    return sized(body);
}

Bitmap first_frame(const Text& file) { return import_aseprite(bytes_of(file)).render(0); }
Bitmap dot(Color color) { return filled(1, 1, color); }

using Sheets = ContentTest;

TEST_F(Sheets, OtherPeoplesSpritesMatchWhatAsepriteExported) {
    const fs::path data = test::data_folder("aseprite");
    if (!fs::exists(data)) GTEST_SKIP() << "no " << data;
    for (const std::string& name : list_files(data)) {
        if (suffix_of(name) != ".aseprite") continue;
        SCOPED_TRACE(name);
        const std::string stem = (data / name).replace_extension().string();
        const Bytes file = read_file(data / name);
        const Sprite sprite = import_aseprite(file);
        EXPECT_EQ(difference(*preview(data / name), sprite.render(0)), 0);
        Bitmap strip = Bitmap::blank(sprite.width * static_cast<int32_t>(sprite.frames.size()), sprite.height);
        for (int32_t i = 0; i * sprite.width < strip.width; ++i) {
            strip.paste(sprite.render(i), {0, 0, sprite.width, sprite.height}, i * sprite.width, 0);
            if (const std::string png = fmt::format("{}_{:02}.png", stem, i + 1); fs::exists(png)) {
                EXPECT_EQ(difference(sprite.render(i), load_image(png)), 0) << png;
            }
        }
        if (name == "tileset.aseprite") { // Its picture is of its tiles, and not of a frame.
            const Sprite::Tiles& tiles = sprite.tilesets.at(0);
            strip = Bitmap::blank(tiles.width, tiles.height * static_cast<int32_t>(tiles.count));
            std::memcpy(static_cast<void*>(strip.colors.data()), tiles.pixels.data(), tiles.pixels.size());
        }
        if (fs::exists(stem + ".png")) {
            EXPECT_EQ(difference(strip, load_image(stem + ".png")), 0);
        }
    }
}

TEST(Aseprite, BlendModesFollowTheirDefinitions) {
    // Of (200, 100, 50) below and (50, 150, 250) above, from the formulas in real numbers.
    const uint32_t expected[] = {0x3296fa, 0x273b31, 0xd3bffb, 0xa77662, 0x326432, 0xc896fa, 0xf9f3ff,
                                 0x00002e, 0x4e7ff7, 0xae6f6f, 0x9632c8, 0xac84ca, 0x3f8ad5, 0xe15c19,
                                 0x2b8ff3, 0xce6a38, 0xfafaff, 0x960000, 0xffaa33};
    for (uint16_t mode = 0; mode <= static_cast<uint16_t>(BlendMode::divide); ++mode) {
        const Bitmap mixed = first_frame(sprite(1, 1,
                                                {frame({layer(), layer({.mode = BlendMode{mode}}),
                                                        cel(0, dot({200, 100, 50})), cel(1, dot({50, 150, 250}))})}));
        EXPECT_LE(difference(mixed, dot(rgb(expected[mode]))), 1) << mode << testing::PrintToString(mixed.colors[0]);
        EXPECT_EQ(blend(BlendMode{mode}, colors::transparent, colors::orange, 128), (Color{255, 128, 0, 128}));
    }
}

TEST(Aseprite, LayersShowAsTheirGroupsAndOrderSay) {
    const auto shown = [](const std::vector<Text>& chunks, int flags = 1) {
        return first_frame(sprite(1, 1, {frame(chunks)}, 32, flags)).colors[0];
    };
    const Text red = cel(0, dot(colors::red));
    EXPECT_EQ(shown({layer(), layer({.flags = 0, .type = 1}), layer({.level = 1}), red, cel(2, dot(colors::blue))}),
              colors::red);
    EXPECT_EQ(shown({layer(), layer({.flags = 65}), red, cel(1, dot(colors::blue))}), colors::red);
    EXPECT_EQ(shown({layer(), layer(), red, cel(1, dot(colors::blue), 0, 0, -1)}), colors::red);
    const std::vector<Text> faint_group = {layer({.type = 1, .opacity = 128}), layer({.level = 1}), layer({.level = 1}),
                                           cel(1, dot(colors::red)), cel(2, dot(colors::blue))};
    EXPECT_EQ(shown(faint_group), colors::blue);
    EXPECT_EQ(shown(faint_group, 3), (Color{0, 0, 255, 128}));
}

TEST(Aseprite, GreyIndexedAndTiledPixelsAreRead) {
    const Text raw = cel_start(0, 0, 0, 0) + words({2, 1});
    EXPECT_THAT(first_frame(sprite(2, 1, {frame({layer(), raw + bytes({9, 255, 7, 100})})}, 16)).colors,
                ElementsAre(Color{9, 9, 9}, Color{7, 7, 7, 100}));
    const Text palette = words({0x2019}) + dwords({2, 0, 1, 0, 0}) + words({1}) + bytes({1, 2, 3, 255}) + named("x") +
                         words({0}) + bytes({4, 5, 6, 70});
    EXPECT_THAT(first_frame(sprite(2, 1, {frame({palette, layer(), raw + bytes({0, 1})})}, 8)).colors,
                ElementsAre(colors::transparent, Color{4, 5, 6, 70}));
    const Text old_palette = words({0x0011, 1}) + bytes({0, 2, 63, 0, 0, 0, 0, 63});
    EXPECT_THAT(first_frame(sprite(2, 1, {frame({old_palette, layer({.flags = 9}), raw + bytes({0, 1})})}, 8)).colors,
                ElementsAre(colors::red, colors::blue));

    const Color a = colors::red, b = colors::green, c = colors::blue, d = colors::white;
    const Text tiles = zlib_of(zeros(16) + pixels_of({2, 2, {a, b, c, d}}));
    const Text tileset = words({0x2023}) + dwords({0, 6, 2}) + words({2, 2}) + zeros(16) + named("") +
                         dwords({static_cast<int64_t>(tiles.size())}) + tiles;
    const Text map = cel_start(0, -2, 0, 3) + words({3, 1, 32}) +
                     dwords({0x1fffffff, 0x80000000, 0x40000000, 0x20000000}) + zeros(10) +
                     zlib_of(dwords({0, 0x80000001, 0xa0000001}));
    EXPECT_THAT(first_frame(sprite(4, 2, {frame({tileset, layer({.type = 2}), map})})).colors,
                ElementsAre(b, a, c, a, d, c, d, b));
}

TEST(Aseprite, ABadFileIsRefusedAndDoesNoHarm) {
    const auto refusal = [](const Text& file) { return failure_of([&] { return first_frame(file); }); };
    EXPECT_THAT(refusal(sprite(60000, 1, {frame({})})), HasSubstr("the limit is 8192x8192"));
    EXPECT_THAT(refusal(sprite(8192, 8192, std::vector(5, frame({})))), HasSubstr("pass the limit"));
    EXPECT_THAT(refusal(sprite(1, 1, {frame({layer(), cel_start(0, 0, 0, 2) + words({65535, 65535})})})),
                HasSubstr("pass the limit"));
    EXPECT_THAT(refusal(sprite(1, 1, {frame({layer(), cel_start(0, 0, 0, 1) + words({0})})})),
                HasSubstr("linked to one that does not come before"));
    EXPECT_THAT(refusal("GIF89a"), HasSubstr("not an Aseprite file"));

    const Text good = sprite(4, 4, {frame({layer(), tag("a", 0, 0, 0, 0), cel(0, noise(3, 3))})});
    for (size_t i = 6; i < good.size(); ++i) {
        EXPECT_THAT(refusal(good.substr(0, i)), HasSubstr("cut short"));
        Text bent = good;
        bent[i] = static_cast<char>(~bent[i]);
        refusal(bent);
    }
}

TEST_F(Sheets, FramesAreTrimmedSharedAndPlacedAsDrawn) {
    const Text slice = words({0x2022}) + dwords({2, 3, 0}) + named("body") +
                       dwords({0, 4, 6, 8, 10, 1, 2, 4, 5, 4, 10}) + dwords({2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    const Bitmap art = filled(3, 2, colors::orange);
    const Text file = sprite(32, 20,
                             {frame({layer(), slice, tag("walk", 0, 1, 2, 3), cel(0, art, 5, 7)}, 50),
                              frame({cel_start(0, 9, 7, 1) + words({0})}), frame({})});
    const fs::path path = put("assets/Hero.ASE", file);
    EXPECT_EQ(*preview(path), first_frame(file));

    const Assets assets = open();
    const Sheet sheet = assets.sheet("Hero.ASE");
    const Frame first = sheet.frame(assets, 0);
    EXPECT_THAT(pack->requested_images(), ElementsAre(first.image.id));
    EXPECT_EQ(sheet.frame_count(assets), 3);
    EXPECT_EQ(first.source.size(), (Vec2{5, 4}));
    EXPECT_EQ(first.source, sheet.frame(assets, 1).source);
    EXPECT_EQ(sheet.frame(assets, 2).source.width + sheet.frame(assets, 3).source.width, 0);
    EXPECT_EQ(first.seconds, 0.05f);
    EXPECT_EQ(first.pivot, (Vec2{0.25f, 0.8f}));
    EXPECT_EQ(first.place({.pivot = {0, 0}}).pivot * first.source.size(), (Vec2{-4, -6}));
    EXPECT_EQ(first.place({.pivot = {0, 0}, .flip = Flip::x}).pivot * first.source.size(), (Vec2{-23, -6}));
    EXPECT_EQ(sheet.clip(assets, "walk"), (Clip{0, 2, ClipDirection::ping_pong, 3}));
    EXPECT_FALSE(sheet.clip(assets, "run"));
    const Slice body = *sheet.slice(assets, "body", 1);
    EXPECT_EQ(body.area, (Rect{4, 6, 8, 10}));
    EXPECT_EQ((Rect{body.border.left, body.border.top, body.border.right, body.border.bottom}), (Rect{1, 2, 3, 3}));
    EXPECT_FALSE(sheet.slice(assets, "body", 2) || sheet.slice(assets, "head"));
}

TEST_F(Sheets, ClipsPlayInEachDirection) {
    put("assets/a.aseprite", sprite(1, 1, {frame({}, 700), frame({}, 100), frame({}, 200), frame({}, 100)}));
    const Assets assets = open();
    const Sheet sheet = assets.sheet("a.aseprite");
    const auto played = [&](ClipDirection direction, uint16_t repeats) {
        Text frames;
        for (int tenth = 0; tenth < 14; ++tenth)
            frames +=
                std::to_string(sheet.frame_at(assets, {1, 3, direction, repeats}, static_cast<float>(tenth) * 0.1f));
        return fmt::format("{} {}", frames, sheet.duration(assets, {1, 3, direction, repeats}));
    };
    EXPECT_EQ(played(ClipDirection::forward, 0), "12231223122312 0.4");
    EXPECT_EQ(played(ClipDirection::reverse, 2), "32213221111111 0.8");
    EXPECT_EQ(played(ClipDirection::ping_pong, 0), "12232212232212 0.6");
    EXPECT_EQ(played(ClipDirection::ping_pong, 2), "12232211111111 0.7");
    EXPECT_EQ(played(ClipDirection::ping_pong_reverse, 3), "32212232211111 1");
    for (const float odd : {-1.0f, NAN, 1e30f}) EXPECT_EQ(sheet.frame_at(assets, {3, 900}, odd), 3);
    EXPECT_EQ(sheet.frame_at(assets, {}, 1), 0);
}

TEST_F(Sheets, AGridAndAMissingSheetHaveFrames) {
    put_image("assets/a.png", noise(37, 20));
    const Assets assets = open();
    const Sheet grid = Sheet::grid(assets.image("a.png"), {.size = {10, 8}, .margin = 1, .spacing = 2, .fps = 20});
    EXPECT_EQ(grid.frame_count(assets), 6);
    EXPECT_EQ(grid.frame(assets, grid.frame_at(assets, grid.all(assets), 0.51f)).source, (Rect{13, 11, 10, 8}));
    EXPECT_EQ(assets.sheet("b.ase").frame(assets, 0).size, (Vec2{32, 32}));
    EXPECT_THAT(log, HasSubstr("b.ase: there is no such asset"));
}

TEST_F(Sheets, AnExportedSheetIsReadAsAHashOrAnArray) {
    const Text one =
        R"({"frame":{"x":2,"y":0,"w":4,"h":3},"rotated":false,"spriteSourceSize":{"x":5,"y":6,"w":4,"h":3},"sourceSize":{"w":16,"h":10},"duration":40})";
    const Text other = replaced(one, "40", "70");
    const Text meta =
        R"("meta":{"app":"https://www.aseprite.org/","image":"C:\\Art\\HERO.png","frameTags":[{"name":"run","from":0,"to":1,"direction":"pingpong","repeat":"2"}],
        "slices":[{"name":"feet","keys":[{"frame":0,"bounds":{"x":6,"y":8,"w":4,"h":2},"pivot":{"x":2,"y":2}}]}]}})";
    put("assets/art/hash.json", R"({"frames":{"hero 9":)" + one + R"(,"hero 10":)" + other + "}," + meta);
    const fs::path array =
        put("assets/art/array.JSON", "\xef\xbb\xbf{\"frames\":[" + one + ",\r\n" + other + "]," + meta);
    EXPECT_THAT(message(), AllOf(HasSubstr("array.JSON:2: "), HasSubstr("the image 'HERO.png' is missing")));
    put_image("assets/art/hero.png", noise(5, 3));
    EXPECT_THAT(message(), HasSubstr("a frame lies outside the image"));
    put_image("assets/art/hero.png", filled(6, 3, colors::red));
    const Assets assets = open();
    for (const char* name : {"art/hash.json", "art/array.JSON"}) {
        const Sheet sheet = assets.sheet(name);
        EXPECT_EQ(sheet.frame(assets, 1).seconds, 0.07f);
        EXPECT_EQ(sheet.frame(assets, 1).pivot, (Vec2{0.5f, 1}));
        EXPECT_EQ(sheet.frame(assets, 1).image, assets.image("art/hero.png"));
        EXPECT_EQ(sheet.clip(assets, "run"), (Clip{0, 2, ClipDirection::ping_pong, 2}));
    }
    Bitmap whole = Bitmap::blank(16, 10);
    whole.paste(filled(4, 3, colors::red), {0, 0, 4, 3}, 5, 6);
    EXPECT_EQ(*preview(array), whole);
}

/// Fills the left of the canvas with an image and the right with a sheet's frame, and keeps their sizes as state.
struct Shower : Game {
    Image image;
    Sheet sheet;
    Vec2 sizes[2];

    void tick(Context& ctx) override {
        sizes[0] = ctx.assets.size(image = ctx.assets.image("a.png"));
        sizes[1] = (sheet = ctx.assets.sheet("b.ase")).frame(ctx.assets, 0).size;
        ctx.log.info("%g %g", sizes[0].x, sizes[1].x);
    }
    void draw(Canvas& canvas) const override {
        canvas.draw(image, {.pivot = {0, 0}});
        sheet.draw(canvas, 0, {.at = {32, 0}, .pivot = {0, 0}});
    }
    void state(Archive& archive) override { archive(sizes); }
};

TEST_F(Sheets, TheCanvasScaleChoosesTheArtAndChangesNothingElse) {
    const auto put_sprite = [&](const char* name, int side, Color color) {
        put(name, sprite(side, side, {frame({layer(), cel(0, filled(side, side, color))})}));
    };
    put_image("assets/a.png", filled(32, 32, colors::red));
    put_image("assets/a@2X.PNG", filled(64, 64, colors::green));
    put_image("assets/a@4x.png", filled(128, 128, colors::blue));
    put_sprite("assets/b@2x.ase", 64, colors::green);
    put_sprite("assets/b@3x.ase", 96, colors::yellow);
    EXPECT_EQ(open().size({name_id("a@4x.png")}), (Vec2{128, 128}));

    test::Rig rig;
    rig.settings.canvas_width = 64;
    rig.settings.canvas_height = 32;
    rig.assets = entries();
    const std::unique_ptr<platform::Run> run = rig.start<Shower>();
    int64_t now = 0;
    for (const auto& [width, left, right] : {std::tuple(64, colors::red, colors::green),
                                             {100, colors::green, colors::green},
                                             {192, colors::blue, colors::yellow},
                                             {640, colors::blue, colors::yellow},
                                             {130, colors::green, colors::green}}) {
        run->model().resize(width, width / 2, 160, 60);
        run->report_screen();
        run->frame(now += test::second / 20);
        ASSERT_TRUE(run->save_picture(rig.path("shown.png")));
        const Bitmap shown = load_image(rig.path("shown.png"));
        EXPECT_EQ(shown.at(width / 4, width / 4), left) << width;
        EXPECT_EQ(shown.at(width * 3 / 4, width / 4), right) << width;
    }
    EXPECT_EQ(replaced(rig.log, "32 32\n", ""), "");
}

TEST_F(Sheets, SizesThatDoNotAgreeAreRefused) {
    put_image("assets/a.png", noise(5, 4));
    put_image("assets/a@2x.png", noise(10, 9));
    EXPECT_THAT(message(), AllOf(HasSubstr("a@2x.png: it is 10x9"), HasSubstr("must be 10x8")));
    put("assets/b.ase", sprite(1, 1, {frame({})}));
    put("assets/b@2x.ase", sprite(2, 2, {frame({}), frame({})}));
    EXPECT_THAT(message(), HasSubstr("b@2x.ase: it has 2 frames"));
}

} // namespace
} // namespace pipit::tools
