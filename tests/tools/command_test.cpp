// Drives the real `pipit` executable.

#include <csignal>

#include "commands/launch.hpp"
#include "import/image.hpp"
#include "project/project.hpp"
#include "support/installation.hpp"
#include "support/parallel.hpp"
#include "tools/folder_test.hpp"

namespace pipit::tools {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;

constexpr const char* first_program = R"(#include <pipit/pipit.hpp>

struct Hello : pipit::Game {
    pipit::Image ball;
    pipit::Vec2 position{160, 240};

    void start(pipit::Context& ctx) override { ball = ctx.assets.image("ball.png"); }

    void tick(pipit::Context& ctx) override {
        for (const pipit::Touch& touch : ctx.input.touches()) position = touch.position;
    }

    void draw(pipit::Canvas& canvas) const override {
        canvas.clear(pipit::rgb(0x102030));
        canvas.draw(ball, {.at = position, .angle = 0.5f, .scale = 2});
        canvas.text("Hello", {.at = {8, 8}});
    }

    void state(pipit::Archive& archive) override { archive(position); }
};

PIPIT_GAME(Hello)
)";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string last_line(const std::string& output) { return output.substr(output.rfind('\n', output.size() - 2) + 1); }

class Pipit : public FolderTest {
protected:
    Pipit() {
        put("game.toml", "name = \"Hello\"\n");
        put("src/game.cpp", first_program);
        put_ball(colors::red);
    }

    void put_ball(Color color) const { put("assets/ball.png", encode_png({16, 16, std::vector(256, color)})); }
    /// The first program with one more statement in its `tick`.
    void put_tick(const std::string& statement) const {
        put("src/game.cpp",
            "#include <cmath>\n#include <csignal>\n#include <cstdio>\n#include <cstdlib>\n#include <unistd.h>\n" +
                replaced(first_program, "for (const", statement + " for (const"));
    }
    /// Runs the tool, checks its status, and returns what it printed.
    static std::string pipit(int status, Command arguments) {
        arguments.insert(arguments.begin(), installation().tool);
        const Outcome outcome = run_captured(arguments);
        EXPECT_EQ(outcome.status, status) << outcome.output;
        return outcome.output;
    }
    std::string run(int status = 0, Command more = {}) const {
        more.insert(more.begin(), {"run", folder, "--headless", "--ticks", "20"});
        return pipit(status, more);
    }
};

TEST_F(Pipit, AGameSoundsAsItsFileConverts) {
    const fs::path score = put("assets/coin.synth", "preset coin");
    pipit(0, {"convert", score, folder / "coin.wav"});
    const Recording coin = import_sound(read_file(folder / "coin.wav"));
    put_tick(R"(if (ctx.ticks == 0) ctx.audio.play(ctx.assets.sound("coin.synth"));)");
    const auto heard = [&](const char* script) {
        run(0, {"--audio", folder / "run.wav", "--script", put("a.script", script)});
        return import_sound(read_file(folder / "run.wav"));
    };
    const Recording whole = heard("players_music on");
    ASSERT_EQ(std::tuple(whole.rate, whole.channels, whole.frames()), std::tuple(48000u, 2u, 16000u));
    for (size_t i = 32; i < whole.frames(); ++i) ASSERT_EQ(whole.samples[2 * i], coin.samples[i - 32]) << i;
    EXPECT_NE(whole.samples.back(), 0);
    for (const char* script : {"speaker off", "speaker broken", "call on", "14 earphones"})
        EXPECT_EQ(heard(script).samples.back(), 0) << script;

    EXPECT_THAT(pipit(1, {"run", folder, "--audio", "a.wav"}), HasSubstr("add --headless"));
    EXPECT_THAT(pipit(1, {"convert", put("a.mp3", "words"), folder / "a.wav"}), HasSubstr("a.mp3: it is not a WAV"));
}

TEST_F(Pipit, TheFirstProgramDrawsItsPicture) {
    const fs::path shot = folder / "écran 1.png";
    EXPECT_THAT(run(0, {"--screenshot", shot}), ContainsRegex("\nticks=20 state=[0-9a-f]{16} frame=[0-9a-f]{16}\n$"));
    Bitmap picture = load_image(shot);
    ASSERT_EQ(std::tie(picture.width, picture.height), std::tuple(320, 480));
    const auto count = [&](PixelRect box, auto test) {
        int found = 0;
        for (int32_t y = box.top; y < box.bottom; ++y) {
            for (int32_t x = box.left; x < box.right; ++x) found += test(picture.colors[y * picture.width + x]);
        }
        return found;
    };
    const auto is_ball = [](Color c) { return c.r > 136 && c.g < 32; };
    EXPECT_EQ(picture.colors.back(), rgb(0x102030));
    EXPECT_NEAR(count({110, 190, 210, 290}, is_ball), 32 * 32, 20);
    EXPECT_GT(count({8, 8, 70, 36}, [](Color c) { return c.g > 200; }), 40) << "the text";

    run(0, {"--screenshot", shot, "--script", put("a.script", "tap 60 400")});
    picture = load_image(shot);
    EXPECT_NEAR(count({10, 350, 110, 450}, is_ball), 32 * 32, 20);

    const Outcome exports = run_captured({"find", folder, "-name", "game.so", "-exec", installation().sdk.nm.front(),
                                          "-DP", "--defined-only", "{}", ";"});
    EXPECT_THAT(exports.output, ContainsRegex("^pipit_game_create T [^\n]*\npipit_game_release T [^\n]*\n$"));
}

TEST_F(Pipit, CompilesOnlyWhatAnEditTouches) {
    put("src/more/$speed #1.hpp", "constexpr int speed = 1;");
    put("src/more/extra.cpp", "#include \"more/$speed #1.hpp\"\nint extra() { return speed; }");
    std::string outputs[2];
    parallel_for(2, [&](size_t i) { outputs[i] = run(); });
    EXPECT_EQ(last_line(outputs[0]), last_line(outputs[1]));
    EXPECT_THAT(run(), Not(HasSubstr("Compiling")));

    put("src/more/$speed #1.hpp", "constexpr int speed = ;");
    EXPECT_THAT(run(1), AllOf(HasSubstr("$speed #1.hpp:1:"), HasSubstr("extra.cpp: it does not compile"),
                              Not(HasSubstr("game.cpp"))));
    fs::remove_all(folder / "src/more");
    EXPECT_THAT(run(), Not(HasSubstr("Compiling")));
}

TEST_F(Pipit, GamesShareAPrecompiledHeaderAndNeedNoHomeForIt) {
    if (installation().sdk.precompile.empty()) GTEST_SKIP() << "only Clang precompiles";
    setenv("XDG_CACHE_HOME", (scratch.path() / "cache").c_str(), 1);
    const auto afresh = [this] {
        fs::remove_all(folder / ".pipit");
        return run();
    };
    const fs::path old = scratch.path() / "cache/pipit/headers/old.pch";
    const fs::path recent = fs::path(old).replace_filename("recent.pch");
    for (const auto& [header, days] : {std::pair(old, 31), {recent, 29}}) {
        const auto used = fs::file_time_type::clock::now() - std::chrono::days(days);
        fs::last_write_time(put(put(header, "").string() + ".lock", ""), used);
    }
    afresh();
    EXPECT_FALSE(fs::exists(old));
    EXPECT_TRUE(fs::exists(recent));
    EXPECT_THAT(afresh(), AllOf(HasSubstr("Compiling"), Not(HasSubstr("Compiling <pipit/"))));
    const Command homeless{"env", "XDG_CACHE_HOME=" + put("not a folder", "").string(), installation().tool};
    EXPECT_THAT(output_of(0, homeless + Command{"run", folder, "--headless"}), HasSubstr("Compiling <pipit/"));
}

TEST_F(Pipit, A3dGameHasItsHeaderPrecompiled) {
    if (installation().sdk.precompile.empty()) GTEST_SKIP() << "only Clang precompiles";
    put("src/game.cpp", replaced(first_program, "pipit/pipit.hpp", "pipit/3d.hpp"));
    setenv("XDG_CACHE_HOME", (scratch.path() / "cache").c_str(), 1);
    EXPECT_THAT(run(), HasSubstr("Compiling <pipit/3d.hpp>"));
}

TEST_F(Pipit, AReplayEndsAsItsRecordingDidAndNamesChanges) {
    const fs::path recording = folder / "partie été.rec";
    const std::string played =
        run(0, {"--record", recording, "--device", "pocket-pc", "--script", put("a.script", "drag 9 9 99 99 10")});
    const Command replay = {"replay", recording, folder, "--headless"};
    EXPECT_EQ(pipit(0, replay), last_line(played));

    put_tick("/* edited */");
    EXPECT_THAT(pipit(0, replay), AllOf(HasSubstr("different code"), Not(HasSubstr("different assets"))));
    put_ball(colors::blue);
    EXPECT_THAT(pipit(0, replay), HasSubstr("different assets"));
}

TEST_F(Pipit, AHeaderOutsideTheSourcesIsPartOfTheCode) {
    const fs::path recording = folder / "a.rec";
    const Command replay = {"replay", recording, folder, "--headless"};
    put("src/speed.cpp", "#include \"../shared/speed.hpp\"");
    put("shared/speed.hpp", "int speed = 1;");
    run(0, {"--record", recording});
    put("shared/unused.hpp", "int unused = 1;");
    EXPECT_THAT(pipit(0, replay), Not(HasSubstr("different")));
    put("shared/speed.hpp", "int speed = 2;");
    EXPECT_THAT(pipit(0, replay), HasSubstr("different code"));
}

TEST_F(Pipit, ARecordingReplacesOnlyARecording) {
    const fs::path script = put("a.script", "tap 9 9");
    EXPECT_THAT(run(1, {"--script", script, "--record", script}), HasSubstr("a.script: this file is not a recording"));
    EXPECT_EQ(read_text(script), "tap 9 9");
    for (int i = 0; i < 2; ++i) run(0, {"--record", folder / "a.rec"});
}

TEST_F(Pipit, ANewGamePassesItsTest) {
    const fs::path game = folder / "a \"new\" $(gâme)";
    pipit(0, {"new", game / ""});
    EXPECT_THAT(read_text(game / ".gitignore"), HasSubstr("*.jks"));
    EXPECT_EQ(load_project(game).settings.name, game.filename());
    EXPECT_THAT(pipit(0, {"test", game}), EndsWith("\n1 passed, 0 failed\n"));

    EXPECT_THAT(pipit(1, {"new", folder}), HasSubstr("already exists"));
    EXPECT_EQ(read_text(folder / "src/game.cpp"), first_program);
}

TEST_F(Pipit, TestComparesGoldensExactly) {
    EXPECT_THAT(pipit(1, {"test", folder}), HasSubstr("no .script file"));
    put("tests/a.script", "device p800 series60\ntap 100 100\npicture end");
    EXPECT_THAT(pipit(1, {"test", folder}),
                AllOf(HasSubstr("a.end.p800.png: there is no such golden"), EndsWith("0 passed, 2 failed\n")));
    pipit(0, {"test", folder, "--update"});
    EXPECT_THAT(pipit(0, {"test", folder}), EndsWith("2 passed, 0 failed\n"));

    Bitmap golden = load_image(folder / "tests/a.end.p800.png");
    golden.colors[7 * golden.width + 100].b ^= 1;
    put("tests/a.end.p800.png", encode_png(golden));
    put("tests/b.script", "\ntpa 1 1");
    EXPECT_THAT(pipit(1, {"test", folder}),
                AllOf(HasSubstr("1 pixel differs, within 1x1 at (100, 7)"), HasSubstr("a.end.p800.diff.png"),
                      HasSubstr("b.script:2: unknown command"), EndsWith("1 passed, 2 failed\n")));
    const Bitmap difference = load_image(load_project(folder).work_folder() / "failures/a.end.p800.diff.png");
    EXPECT_EQ(std::ranges::count(difference.colors, colors::red), 1);
    EXPECT_EQ(difference.colors[7 * golden.width + 100], colors::red);

    fs::remove(folder / "assets/ball.png");
    EXPECT_THAT(pipit(1, {"test", folder, "--update"}), AllOf(HasSubstr("assets/ball.png"), Not(HasSubstr("wrote"))));
}

TEST_F(Pipit, TestNamesVaryingCallsAndMissingCharacters) {
    put("tests/a.script", "wait 5");
    put_tick(
        R"(position.x = std::sin(position.x) + std::sqrt(position.y); if (ctx.ticks == 99) position.y = std::rand();
                (void)ctx.assets.measure("猫");)");
    EXPECT_THAT(pipit(1, {"test", folder}),
                AllOf(HasSubstr("game.cpp: it calls sinf"), HasSubstr("it calls rand"), Not(HasSubstr("sqrt")),
                      HasSubstr("U+732B"), EndsWith("0 passed, 2 failed\n")));
}

TEST_F(Pipit, TheHighestCharacterOfAFontIsFound) {
    put("tests/a.script", "wait 1");
    put_tick(R"((void)ctx.assets.measure("ÿЖ");)");
    EXPECT_THAT(pipit(0, {"test", folder}), EndsWith("1 passed, 0 failed\n"));
}

TEST_F(Pipit, ASourceGetsOnlyTheHeadersThatItAsksFor) {
    put("src/plain.cpp", "namespace pipit { constexpr int Game = 0; }\nint zero() { return pipit::Game; }");
    EXPECT_THAT(run(), HasSubstr("ticks=20"));
}

TEST_F(Pipit, AGameWithNoEntryPointIsExplained) {
    put("src/game.cpp", replaced(first_program, "PIPIT_GAME(Hello)", ""));
    EXPECT_THAT(run(1), HasSubstr("PIPIT_GAME(YourClass)"));
}

TEST_F(Pipit, OnlyCppSourcesAreCompiledWhateverTheCaseOfTheirSuffix) {
    if (PIPIT_SANITIZED) GTEST_SKIP() << "a sanitized game links with symbols left for the host to supply";
    put_tick("int speed(); position.x += speed();");
    const fs::path source = put("src/speed.c", "int speed() { return 1; }");
    EXPECT_THAT(run(1), AllOf(HasSubstr("Only .cpp, .cc and .cxx files"), Not(HasSubstr("PIPIT_GAME"))));
    fs::rename(source, folder / "src/speed.Cpp");
    run();
}

TEST_F(Pipit, ACrashIsReported) {
    put_tick("if (ctx.ticks == 3) std::puts(\"last words\"), std::abort();");
    EXPECT_THAT(run(128 + SIGABRT), HasSubstr("the game was ended by a signal"));
    put("tests/a.script", "wait 5");
    EXPECT_THAT(pipit(1, {"test", folder}),
                AllOf(HasSubstr("last words"), HasSubstr("ended by a signal"), EndsWith("0 passed, 1 failed\n")));
}

TEST_F(Pipit, AGameThatExitsFailsItsTest) {
    put_tick("if (ctx.ticks == 3) std::exit(0);");
    put("tests/a.script", "wait 5");
    EXPECT_THAT(pipit(1, {"test", folder}), HasSubstr("call ctx.quit()"));
}

TEST_F(Pipit, AnEndlessLoopIsEndedAndItsTickNamed) {
    put_tick("while (ctx.ticks == 3) pause();");
    platform::RunPlan plan = build_game(load_project(folder)).plan();
    plan.patience = 2;
    const Outcome outcome = launch(installation().headless_host, plan, run_captured);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.output, HasSubstr("after 3 ticks, the game has not returned for 2 s"));
}

TEST_F(Pipit, AGameThatIgnoresARequestToStopIsKilled) {
    // As in a window, where the request only becomes an event.
    put_tick("std::signal(SIGTERM, SIG_IGN); kill(getppid(), SIGTERM); while (ctx.ticks == 0) pause();");
    EXPECT_THAT(run(128 + SIGKILL), HasSubstr("the game was ended by a signal"));
}

TEST_F(Pipit, TheCacheCanLiveElsewhere) {
    const fs::path cache = scratch.path() / "cache";
    EXPECT_EQ(run_captured({"env", "PIPIT_CACHE_DIR=" + cache.string(), installation().tool, "run", folder,
                            "--headless", "--ticks", "1"})
                  .status,
              0);
    EXPECT_FALSE(fs::exists(folder / ".pipit"));
    EXPECT_FALSE(list_files(cache).empty());
}

TEST_F(Pipit, ACacheThatCannotBeWrittenIsExplained) {
    const fs::path cache = load_project(folder).work_folder();
    fs::permissions(cache, fs::perms::owner_write, fs::perm_options::remove);
    if (!check_writable(cache)) GTEST_SKIP() << "this user can write anywhere";
    EXPECT_THAT(run(1), HasSubstr("Set PIPIT_CACHE_DIR"));
    fs::permissions(cache, fs::perms::owner_write, fs::perm_options::add);
}

TEST_F(Pipit, OneScriptCanBeTestedAndTheGameIsFoundFromAFolderWithinIt) {
    put("game.toml", "name = \"Hello\"\n[actions]\nstop = [\"key:p\", \"menu\"]\n");
    const fs::path good = put("tests/more/good.script", "press stop\nexpect paused == true");
    put("tests/bad.script", "5 expect paused == true");
    EXPECT_EQ(last_line(pipit(0, {"test", good})), "1 passed, 0 failed\n");
    EXPECT_THAT(pipit(1, {"test", folder / "tests/gone.script"}), HasSubstr("gone.script: there is no such script"));
    EXPECT_THAT(pipit(1, {"test", put("stray.script", "")}), HasSubstr("stray.script: it is not in"));
    const Outcome within = run_captured({"env", "-C", folder / "src", installation().tool, "test"});
    EXPECT_EQ(last_line(within.output), "1 passed, 1 failed\n");
}

TEST_F(Pipit, BadArgumentsAreExplained) {
    EXPECT_THAT(pipit(2, {"rnu"}), HasSubstr("did you mean 'run'?"));
    EXPECT_THAT(pipit(2, {"run", "--headles"}), HasSubstr("did you mean '--headless'?"));
    EXPECT_THAT(pipit(2, {"run", "--ticks", "-1"}), HasSubstr("not a whole number"));
    EXPECT_THAT(pipit(1, {"run", folder / "game.toml"}), HasSubstr("game.toml: it is a file; name the folder"));
    EXPECT_THAT(pipit(1, {"test", ""}), HasSubstr("the game's folder is an empty word"));
    EXPECT_THAT(pipit(2, {}), HasSubstr("Usage"));
    EXPECT_THAT(run(1, {"--device", "gp23"}), HasSubstr("did you mean 'gp32'?"));
    EXPECT_THAT(run(1, {"--record", folder / "none/a.rec"}), HasSubstr("its folder does not exist"));
    EXPECT_THAT(pipit(0, {"devices"}), ContainsRegex("series60 +176x208 .* 12-bit"));
}

} // namespace
} // namespace pipit::tools
