// The tool's part in saves and services: game.toml, profiles, scripts, `new`, `test` and `build`.

#include "formats/game_id.hpp"
#include "project/device.hpp"
#include "project/project.hpp"
#include "project/script.hpp"
#include "support/installation.hpp"
#include "tools/folder_test.hpp"

namespace pipit::tools {
namespace {

constexpr char saving_game[] = R"(#include <pipit/pipit.hpp>

struct Saver : pipit::Game {
    void migrate(pipit::Saves& saves, int32_t) override { saves.set("best", saves.get("best", 0) * 2); }
    void start(pipit::Context& ctx) override { ctx.saves.set("locale", ctx.device.locale()); }
    void tick(pipit::Context& ctx) override {
        ctx.saves.set("battery", ctx.device.battery().percent);
        if (ctx.input.pressed(pipit::Button::fire)) ctx.device.vibrate(0.05f);
        if (ctx.device.thermal() == pipit::Thermal::hot) ctx.device.set_brightness(0.5f);
        if (ctx.device.low_memory()) ctx.device.paste();
        if (ctx.device.pasted()) ctx.device.share(*ctx.device.pasted());
    }
};

PIPIT_GAME(Saver)
)";

class SavesTool : public FolderTest {
protected:
    Project load(const std::string& more) const {
        return load_project(put("game.toml", "name = \"A\"\n" + more).parent_path());
    }
    static std::string pipit(int status, Command arguments) {
        arguments.insert(arguments.begin(), installation().tool);
        const Outcome outcome = run_captured(arguments);
        EXPECT_EQ(outcome.status, status) << outcome.output;
        return outcome.output;
    }
};

TEST_F(SavesTool, TheIdAndTheVersionAreChecked) {
    const Project project = load("id = \"com.example.a\"\nsaves.version = 3");
    EXPECT_EQ(project.settings.id, "com.example.a");
    EXPECT_EQ(project.settings.save_version, 3u);
    for (const std::string id : {"", "game", "../x.y", "my-game.x"})
        EXPECT_THAT(failure_of([&] { return load("id = \"" + id + '"'); }),
                    AllOf(HasSubstr("game.toml:2"), HasSubstr("cannot be an id")));
    EXPECT_THAT(failure_of([&] { return load("saves.version = 0"); }), HasSubstr("game.toml:2"));
}

TEST_F(SavesTool, EachNewGameHasAnIdOfItsOwn) {
    for (const char* name : {"2048", "日本", "../con", "A very long name that goes on and on and on"})
        EXPECT_TRUE(formats::is_game_id(unique_id(name))) << name;
    pipit(0, {"new", folder / "a/Hop"});
    pipit(0, {"new", folder / "b/Hop"});
    EXPECT_THAT(load_project(folder / "a/Hop").settings.id, testing::EndsWith(".hop"));
    EXPECT_NE(load_project(folder / "a/Hop").settings.id, load_project(folder / "b/Hop").settings.id);
}

TEST_F(SavesTool, AProfileListsItsServices) {
    const auto services = [&](const std::string& line) {
        return load_profile(put("d.toml", "width = 9\nheight = 9\n" + line)).device.services;
    };
    EXPECT_EQ(services(""), (1u << abi::service_count) - 1);
    EXPECT_EQ(services("services = []"), 0u);
    EXPECT_EQ(services("services = [\"share\"]"), abi::service_bit(Service::share));
    EXPECT_THAT(failure_of([&] { return services("services = [\"vibraton\"]"); }), HasSubstr("vibration"));
}

TEST_F(SavesTool, AMessageIsTakenAsItIsWritten) {
    const std::string json = R"({"colour":  "#fff", "é": 1})";
    const auto steps =
        load_script(put("a.script", "message " + json + "  # a comment\r\nexpect message " + json + " \r\n"), 60).steps;
    ASSERT_EQ(steps.size(), 2u);
    EXPECT_EQ(steps[0].text, json);
    EXPECT_EQ(steps[1].text, json);
}

TEST_F(SavesTool, BadLinesAreRefused) {
    EXPECT_EQ(load_script(put("a.script", "locale ZH_hant_tw"), 60).steps[0].text, "zh-Hant-TW");
    for (const std::string line :
         {"battery 0.5", "battery 101%", "battery 5% full", "thermal", "locale e", "locale de.UTF-8", "disk empty",
          "message", "expect no message a", "clipboard", "expect", "expect no", "expect no brightness",
          "expect battery", "expect no save a b", "expect no vibration 5ms", "saves absent.save"})
        EXPECT_THAT(failure_of([&] { return load_script(put("a.script", "\n" + line), 60); }),
                    HasSubstr("a.script:2: "))
            << line;
}

TEST_F(SavesTool, ScriptsSetAndCheckAndOnlyAGameWithAnIdIsPackaged) {
    load("saves.version = 2");
    put("src/game.cpp", saving_game);
    put("tests/old.save", read_file(PIPIT_SOURCE_DIR "/tests/engine/storage/format1.save"));
    put("tests/a.script", R"(saves old.save
        locale pt_BR
        battery 15% charging
     1  expect save best 2500
        expect save volume 0.750
        expect save music true
        expect save name Zoë
        expect save stars
        expect save locale pt-BR
        expect no save other
        disk full
        battery 9%
        expect no vibration
        press fire
        expect vibration 50ms
        expect save battery 15
        disk free
        thermal hot
        clipboard a b
        low_memory
     +1s expect save battery 9
        expect brightness 50%
        expect share "a b"
        expect keep_awake off)");
    EXPECT_THAT(pipit(0, {"test", folder}), HasSubstr("1 passed, 0 failed"));
    put("tests/b.script", "wait 2\nexpect save battery 99\nexpect vibration");
    EXPECT_THAT(pipit(1, {"test", folder}),
                AllOf(HasSubstr("b.script:2: expected the save 'battery' to be '99', but found '100'"),
                      HasSubstr("b.script:3: expected vibration"), HasSubstr("1 passed, 1 failed")));

    const Command build{"build", "linux", folder, "--out", folder / "out"};
    EXPECT_THAT(pipit(1, build), AllOf(HasSubstr("game.toml: the game saves"), HasSubstr("id = \"")));
    EXPECT_FALSE(fs::exists(folder / "out"));
    load("id = \"com.example.a\"");
    pipit(0, build);
}

} // namespace
} // namespace pipit::tools
