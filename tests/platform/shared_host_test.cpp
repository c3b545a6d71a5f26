#include <dlfcn.h>

#include "engine/rig.hpp"
#include "platform/egl/headless_gl.hpp"

namespace pipit::test {
namespace {

using testing::HasSubstr;

std::string failure_with(const std::string& game) {
    Rig rig;
    rig.plan.game = game;
    EXPECT_EQ(rig.open(&pipit_host_create), nullptr);
    return rig.log;
}

TEST(SharedHost, NamesAMissingFileAMissingExportAndAShortTable) {
    EXPECT_THAT(failure_with("/absent/libgame.so"), HasSubstr("module 'game': /absent/libgame.so"));
    EXPECT_THAT(failure_with(ENGINE_LIBRARY), HasSubstr("does not export pipit_game_create"));
    EXPECT_THAT(failure_with(FAULTY_GAME_LIBRARY), HasSubstr("'game' has too short a table for the game interface"));
}

TEST(SharedHost, RunsAGameAndUnloadsItsModules) {
    const auto loaded = [](const char* path) {
        void* library = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
        return library && dlclose(library) == 0;
    };
    platform::HeadlessGl context;
    Rig rig;
    rig.plan.game = PROBE_LIBRARY;
    rig.plan.ticks = 5;
    auto run = rig.open(&pipit_host_create);
    ASSERT_TRUE(run) << rig.log;
    EXPECT_THAT(run->simulate().line, testing::StartsWith("ticks=5 "));
    EXPECT_TRUE(loaded(ENGINE_LIBRARY) && loaded(PROBE_LIBRARY));
    run->offer(context.api());
    for (const bool gles : {true, false, true}) {
        run->send({.kind = abi::EventKind::renderer, .code = gles});
        EXPECT_EQ(loaded(GLES_LIBRARY), gles);
        EXPECT_EQ(loaded(SOFT_LIBRARY), !gles);
    }
    run.reset();
    EXPECT_FALSE(loaded(ENGINE_LIBRARY) || loaded(PROBE_LIBRARY) || loaded(GLES_LIBRARY));
}

TEST(SharedHost, RunsAGameThatWasBuiltAgainstShorterTables) {
    Rig rig;
    rig.plan.game = OLDER_GAME_LIBRARY;
    const auto run = rig.open(&pipit_host_create);
    ASSERT_TRUE(run) << rig.log;
    EXPECT_THAT(run->simulate().line, testing::StartsWith("ticks=7 state=none "));
    std::vector<uint8_t> row(3 * static_cast<size_t>(rig.settings.canvas_width));
    run->picture().read_row(0, row.data());
    EXPECT_EQ((Color{row[0], row[1], row[2]}), colors::green);
}

} // namespace
} // namespace pipit::test
