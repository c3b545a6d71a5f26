// Loading textures, in whole runs with the software renderer.

#include <pipit/abi/snapshots.hpp>

#include "engine/loading/loading_test.hpp"
#include "support/allocations.hpp"
#include "support/png_builder.hpp"

namespace pipit::test {
namespace {

using platform::StepKind;
using testing::HasSubstr;
using TexturesTest = LoadingTest;

File png_of(Color color) {
    const std::vector<std::byte> png = build_png({.samples = {color.r, color.g, color.b, color.a}});
    return {reinterpret_cast<const uint8_t*>(png.data()), reinterpret_cast<const uint8_t*>(png.data()) + png.size()};
}

TEST_F(TexturesTest, EachKindOfFileBecomesAnImage) {
    put("Data/Wall.PAA", paa(0xff01, paa_level(4, 4, red)));
    put("floor.dds", dds_of(8, green, 4));
    put("sky.png", png_of({0, 0, 255, 128}));
    put("all.pbo", File(100) + dds_of(4, blue) + File(7));
    const File cooked = dds_of(12, green);
    rig.assets = {{name_id("own.dds"), abi::AssetKind::texture, {12, 12}, bytes_of(cooked)}};
    rig.plan.verify = true;
    game.start = [](Context& ctx, Loader& self) {
        Textures textures(ctx);
        self.images = {textures.from_folder("data\\wall.paa"), textures.from_folder("floor.dds"),
                       textures.from_folder("sky.png"),        textures.from_folder("all.pbo", {100, 136}),
                       textures.from_assets("own.dds"),        textures.from_bytes("made", bytes_of(dds_of(4, red)))};
        EXPECT_EQ(textures.from_folder("./DATA//Wall.paa"), self.images[0]);
        self.watch(ctx);
    };
    game.tick = [](Context& ctx, Loader& self) {
        self.watch(ctx);
        EXPECT_EQ(ctx.assets.size(self.images[1]), (Vec2{8, 8}));
        EXPECT_EQ(ctx.assets.size(self.images[4]), (Vec2{12, 12}));
    };
    EXPECT_EQ(play(), "0:llllll 0/6, 0:rrrrrr 6/6, ");
    EXPECT_THAT((std::vector{shown(0), shown(1), shown(2), shown(3), shown(4), shown(5)}),
                testing::ElementsAre(0xff0000, 0x00ff00, 0x7f7fff, 0x0000ff, 0x00ff00, 0xff0000));
    EXPECT_EQ(rig.log, "");
}

TEST_F(TexturesTest, OneOfThePackIsAnImageAtOnceAndStillARawFile) {
    const File cooked = dds_of(12, green);
    const File damaged = letters("DDS and no more");
    rig.assets = {{name_id("own.dds"), abi::AssetKind::texture, {12, 12}, bytes_of(cooked)},
                  {name_id("bad.dds"), abi::AssetKind::texture, {32, 32}, bytes_of(damaged)}};
    game.start = [&](Context& ctx, Loader& self) {
        self.images = {ctx.assets.image("own.dds"), ctx.assets.image("bad.dds")};
        EXPECT_EQ(ctx.assets.file("own.dds").size(), cooked.size());
    };
    play();
    EXPECT_EQ(shown(0), 0x00ff00u);
    EXPECT_EQ(shown(1), checkered);
    EXPECT_THAT(rig.log, testing::MatchesRegex("assets/bad.dds: [^\n]*cut short[^\n]*\n"));
}

TEST_F(TexturesTest, ARendererGetsTheSizeOfArtThatSuitsTheScreenAndTheGameTheSmallest) {
    const File small = dds_of(4, red);
    const File large = dds_of(8, green);
    const uint32_t id = name_id("a.png");
    const formats::ArtSize sizes[] = {{id, 1, id}, {id, 2, name_id("a@2x.png")}};
    rig.assets = {{id, abi::AssetKind::texture, {4, 4}, bytes_of(small)},
                  {sizes[1].image, abi::AssetKind::texture, {8, 8}, bytes_of(large)},
                  {formats::ArtSizes::id, abi::AssetKind::art_sizes, {}, std::as_bytes(std::span(sizes))}};
    rig.plan.device = {.name = "sharp", .width = 256, .height = 128};
    game.start = [](Context& ctx, Loader& self) {
        self.images = {ctx.assets.image("a.png")};
        Pixel pixels[16] = {};
        ctx.assets.api().call(&abi::AssetsApi::read_image, self.images[0].id, pixels, 4);
        EXPECT_THAT(pixels, testing::Each(premultiplied(colors::red)));
    };
    play();
    EXPECT_EQ(shown(0), 0x00ff00u);
    EXPECT_EQ(rig.log, "");
}

TEST_F(TexturesTest, AFailureNamesTheFileAndIsNoFaultOfTheGame) {
    put("short.dds", Dds{64, 64}.header() + File(9));
    load_at_start({"short.dds", "gone.paa", "../game.pack"});
    rig.plan.verify = true;
    game.tick = [](Context& ctx, Loader& self) {
        for (const Image image : ctx.ticks == 1 ? self.images : std::vector<Image>())
            self.seen.append(Textures(ctx).error(image)).append("\n");
    };
    EXPECT_THAT(play(), testing::MatchesRegex("short.dds: [^\n]*cut short[^\n]*\n"
                                              "gone.paa: the player's folder has no file 'gone.paa'\n"
                                              "../game.pack: this path leads out of the player's folder\n"));
    EXPECT_EQ(shown(0), checkered);
    EXPECT_EQ(rig.log, "");
}

TEST_F(TexturesTest, ManyTakeSeveralTicksAndDrawNothingMeanwhile) {
    put("big.dds", dds_of(2048, red));
    put("small.dds", dds_of(4, green));
    for (const char* name : {"b.dds", "c.dds", "d.dds"})
        fs::copy(rig.path("player/big.dds"), rig.path("player/") + name);
    load_at_start({"big.dds", "b.dds", "c.dds", "d.dds", "small.dds"});
    game.draw = [](Canvas& canvas, const Loader& self) {
        canvas.draw(self.images[4], {.scale = 4});
        Scene3 scene(canvas, flat_camera);
        draw_in_3d(scene, self.images[4], 0);
    };
    const auto run = start();
    play_to(*run, 2);
    EXPECT_EQ(shown(0), nothing);
    EXPECT_EQ(picture.at(64, 52), nothing);
    play_to(*run, 4);
    EXPECT_EQ(shown(0), 0x00ff00u) << "the draw list is the same, but the picture is not";
    EXPECT_EQ(picture.at(64, 52), 0x00ff00u);
    EXPECT_EQ(Loader::last_seen, "0:rrlll 2/5, 1:rrrrl 4/5, 2:rrrrr 5/5, ");

    game.tick = [](Context& ctx, Loader& self) { self.images[4] = Textures(ctx).from_folder("small.dds"); };
    play_to(*run, 6);
    const uint64_t before = allocation_count();
    for (int i = 0; i < 20; ++i) run->frame(run->wake_time());
    EXPECT_EQ(allocation_count(), before);
}

TEST_F(TexturesTest, ReleasingAndReplacing) {
    rig.plan.verify = true;
    rig.plan.ticks = 20;
    game.tick = [](Context& ctx, Loader& self) {
        Textures textures(ctx);
        if (ctx.ticks == 1) self.images = {textures.from_bytes("a", bytes_of(dds_of(4, red)))};
        if (ctx.ticks == 4) {
            EXPECT_EQ(textures.from_bytes("a", bytes_of(dds_of(8, blue))), self.images[0]);
        }
        if (ctx.ticks == 7 || ctx.ticks == 10) textures.release(self.images[0]);
        if (ctx.ticks == 7) std::ignore = textures.from_bytes("a", bytes_of(dds_of(8, blue)));
        if (ctx.ticks == 13) textures.release(textures.from_folder("never.dds"));
        self.watch(ctx);
    };
    const auto run = start();
    for (const auto& [tick, color] : {std::pair{4, 0xff0000u}, {7, 0x0000ffu}, {10, 0x0000ffu}, {15, checkered}}) {
        play_to(*run, tick);
        EXPECT_EQ(shown(0), color) << tick;
    }
    EXPECT_EQ(Loader::last_seen, "0: 0/0, 1:l 0/1, 2:r 1/1, 4:l 0/1, 5:r 1/1, 7:l 0/1, 8:r 1/1, 10:n 1/1, 13:n 0/0, ");
    EXPECT_EQ(rig.log, "");
}

TEST_F(TexturesTest, AReplayHearsOfEachInTheSameTickWithOrWithoutTheFolder) {
    put("a.dds", dds_of(1024, red, 11));
    put("b.dds", dds_of(4, blue));
    load_at_start({"a.dds", "b.dds", "c.dds"});
    rig.plan.ticks.reset();
    rig.plan.record = rig.path("run.rec");
    rig.disk = &disk;
    {
        const auto run = start();
        play_until(*run, [] { return Loader::last_seen.ends_with("rrf 3/3, "); });
        outcome = run->finish();
    }
    const std::string seen = Loader::last_seen;
    const std::string line = outcome.line;
    EXPECT_LT(fs::file_size(rig.plan.record), 2000u);

    rig.disk = nullptr;
    rig.plan.replay = std::exchange(rig.plan.record, "");
    EXPECT_EQ(play(), seen);
    EXPECT_EQ(outcome.line, line);
    EXPECT_EQ(rig.log, "");

    rig.plan.player_folder.clear();
    EXPECT_EQ(play(), seen);
    EXPECT_EQ(shown(1), checkered);
    EXPECT_THAT(rig.log, HasSubstr("--player-folder"));
}

TEST_F(TexturesTest, ASnapshotBringsThemBackInANewEngine) {
    put("early.dds", dds_of(4, red));
    put("late.dds", dds_of(4, green));
    put("waiting.dds", dds_of(4, blue));
    game.start = [](Context& ctx, Loader& self) {
        self.images = {Textures(ctx).from_folder("early.dds"),
                       Textures(ctx).from_bytes("first", bytes_of(dds_of(4, blue)))};
    };
    game.tick = [](Context& ctx, Loader& self) {
        Textures textures(ctx);
        if (ctx.ticks == 1) {
            textures.release(self.images[0]);
            self.images.push_back(textures.from_folder("late.dds"));
            self.images.push_back(textures.from_bytes("second", bytes_of(dds_of(4, red))));
        }
        if (ctx.ticks == 3) self.images.push_back(textures.from_folder("waiting.dds"));
        self.watch(ctx);
    };
    static abi::Module* host = nullptr;
    const auto create = [](abi::Module* platform) { return host = create_host<Loader>(platform); };
    auto run = open_with(create);
    run->start();
    run->frame(0);
    play_to(*run, 4);
    abi::Bytes taken;
    ASSERT_TRUE(abi::find<abi::SnapshotsApi>(host).call(&abi::SnapshotsApi::take, &taken));
    const std::vector snapshot(taken.begin(), taken.end());
    run.reset();

    run = open_with(create);
    const abi::Screen screen = run->model().screen();
    const abi::Bytes bytes = abi::array_of(snapshot);
    ASSERT_EQ(abi::find<abi::SnapshotsApi>(host).call(&abi::SnapshotsApi::start_from, &screen, &bytes),
              abi::Restored::yes);
    run->frame(0);
    play_to(*run, 7);
    EXPECT_THAT((std::vector{shown(0), shown(1), shown(2), shown(3), shown(4)}),
                testing::ElementsAre(checkered, 0x0000ff, 0x00ff00, checkered, 0x0000ff));
    // Bytes that `start` does not give again are gone, and the game hears of it.
    EXPECT_THAT(Loader::last_seen, testing::EndsWith("3:nrrrl 0/1, 4:nrrnr 1/1, "));
    EXPECT_THAT(rig.log, HasSubstr("second: a snapshot does not hold the bytes"));
}

// As when a hot reload replays the input.
TEST_F(TexturesTest, TicksWithNoFramesBetweenThemDoNotOutrunTheThread) {
    for (const char* name : {"a.dds", "b.dds", "c.dds"}) put(name, dds_of(2048, red));
    load_at_start({"a.dds", "b.dds", "c.dds"});
    rig.disk = &disk;
    static abi::Module* host = nullptr;
    const auto run = open_with([](abi::Module* platform) { return host = create_host<Loader>(platform); });
    run->start();
    abi::find<abi::SnapshotsApi>(host).call(&abi::SnapshotsApi::run, 4);
    EXPECT_EQ(Loader::last_seen, "0:lll 0/3, 1:rrl 2/3, 2:rrr 3/3, ");
}

TEST_F(TexturesTest, AnotherFolderLoadsThemAgain) {
    put("a.dds", dds_of(4, red));
    put("../other/A.DDS", dds_of(8, green));
    put("../other/b.dds", dds_of(8, blue));
    load_at_start({"a.dds", "b.dds"});
    rig.plan.script = {{.tick = 3, .kind = StepKind::folder, .path = rig.path("other")}};
    EXPECT_EQ(play(), "0:rf 2/2, 3:ll 0/2, 4:rr 2/2, ");
    EXPECT_EQ(shown(0), 0x00ff00u);
}

TEST_F(TexturesTest, TheSoftwareRendererKeepsToTheBudget) {
    constexpr int count = 12;
    std::vector<std::string> names;
    for (int i = 0; i < count; ++i) put(names.emplace_back(format("%d.dds", i)), dds_of(256, i % 2 ? red : blue));
    load_at_start(names);
    rig.settings.texture_megabytes = 1;
    rig.plan.ticks.reset();
    game.tick = [](Context& ctx, Loader& self) {
        std::ranges::rotate(self.images, self.images.begin() + (ctx.ticks > 0));
    };
    game.draw = [](Canvas& canvas, const Loader& self) { canvas.draw(self.images[0]); };
    const auto run = start();
    play_to(*run, 3);
    const int64_t before = allocated_bytes();
    for (uint64_t tick = 4; tick < 2 * count; ++tick) {
        play_to(*run, tick);
        ASSERT_EQ(shown(0), tick % 2 ? 0x0000ffu : 0xff0000u) << tick;
    }
    EXPECT_LT(allocated_bytes() - before, 1 << 20);
    EXPECT_EQ(rig.log, "");

    // One that was evicted and cannot be read again fails.
    fs::remove(rig.path("player/1.dds"));
    game.tick = [turn = game.tick](Context& ctx, Loader& self) { turn(ctx, self), self.watch(ctx); };
    play_to(*run, 2 * count + 6);
    EXPECT_THAT(Loader::last_seen, HasSubstr("f"));
    EXPECT_THAT(rig.log, HasSubstr("1.dds: the player's folder has no file"));
}

TEST_F(TexturesTest, AScriptThatSparesTheRendererHearsOfLostBytesAsSoon) {
    game.tick = [](Context& ctx, Loader& self) {
        if (ctx.ticks == 1) self.images = {Textures(ctx).from_bytes("a", bytes_of(dds_of(4, red)))};
        self.watch(ctx);
    };
    rig.plan.ticks = 40;
    rig.plan.script = {{.tick = 6, .kind = platform::StepKind::suspend},
                       {.tick = 7, .kind = platform::StepKind::kill},
                       button(8, Button::menu, true)};
    const std::string seen = play();
    EXPECT_THAT(seen, testing::ContainsRegex(":r .*:n "));
    rig.plan.frames_per_render = 15;
    EXPECT_EQ(play(), seen);
}

} // namespace
} // namespace pipit::test
