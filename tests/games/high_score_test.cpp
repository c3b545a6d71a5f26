// The paddle game's real window and real saves, ended by real kills.

#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include <pipit/abi/storage.hpp>
#include <pipit/base/random.hpp>

#include "commands/launch.hpp"
#include "engine/storage/save_file.hpp"
#include "project/script.hpp"
#include "support/installation.hpp"
#include "tools/folder_test.hpp"

namespace pipit::tools {
namespace {

using std::chrono::milliseconds;

/// The best score in the newest file; 0 with none. Every file that exists must be whole.
int64_t saved_best(const fs::path& data) {
    int64_t best = 0;
    uint64_t newest = 0;
    for (const char* name : abi::save_names) {
        const fs::path file = data / "games.pipit.paddle" / name;
        if (!fs::exists(file)) continue;
        engine::SaveTable table;
        uint64_t generation = 0;
        EXPECT_EQ(decode_save(read_file(file), table, generation), engine::SaveFileState::good) << file;
        if (generation <= newest || !table.find("best")) continue;
        newest = generation;
        Archive(table.find("best")->bytes.span()).parts(best);
    }
    return best;
}

/// The game in a window that nobody sees. It is killed with this.
class Victim {
public:
    Victim(const fs::path& plan, const fs::path& data) {
        Command command{installation().window_host, "--plan", plan};
        Command settings{"SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy", "XDG_DATA_HOME=" + data.string()};
        char* const arguments[] = {command[0].data(), command[1].data(), command[2].data(), nullptr};
        char* const environment[] = {settings[0].data(), settings[1].data(), settings[2].data(), nullptr};
        if (posix_spawn(&id_, arguments[0], nullptr, nullptr, arguments, environment) != 0)
            fail("cannot start the game");
    }
    Victim(const Victim&) = delete;
    ~Victim() {
        int status = 0;
        kill(id_, SIGKILL);
        waitpid(id_, &status, 0);
        EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) << "it ended by itself";
    }

private:
    pid_t id_ = 0;
};

using HighScore = FolderTest;

TEST_F(HighScore, OutlastsAKillAtAnyMoment) {
    setenv("PIPIT_CACHE_DIR", PIPIT_GAME_CACHE, 1);
    platform::RunPlan plan = build_game(load_project(PIPIT_SOURCE_DIR "/samples/paddle")).plan();
    std::string serves;
    for (int i = 0; i < 150; ++i) serves += "press fire\n";
    plan.script = load_script(put("play.script", serves), 60).steps;
    plan.renderer = "soft";
    plan.threads = 1;
    const fs::path plan_file = put("plan", archived(plan));

    const auto play_and_kill = [&](const fs::path& data, Random random) {
        int64_t best = 0;
        for (int round = 0; round < 3; ++round) {
            {
                const Victim game(plan_file, data);
                for (int i = 0; i < 12'000 && saved_best(data) == 0; ++i) std::this_thread::sleep_for(milliseconds(5));
                // A later round passes through lower scores, which must not replace the best.
                for (int left = random.integer(0, 700); left > 0; --left) {
                    const int64_t before = std::exchange(best, saved_best(data));
                    EXPECT_GE(best, before);
                    std::this_thread::sleep_for(milliseconds(5));
                }
            }
            EXPECT_GE(saved_best(data), std::max<int64_t>(best, 1));
        }
    };
    {
        std::vector<std::jthread> lanes;
        for (const uint64_t lane : {1, 2, 3, 4})
            lanes.emplace_back(play_and_kill, folder / std::to_string(lane), Random(lane));
    }

    // The title shows the score that survived, which a headless run neither sees nor touches.
    const fs::path data = folder / "1";
    setenv("XDG_DATA_HOME", data.c_str(), 1);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    plan.ticks = 1;
    plan.script = load_script(put("kept.script", fmt::format("expect save best {}", saved_best(data))), 60).steps;
    const Outcome window = launch(installation().window_host, plan, run_captured);
    EXPECT_EQ(window.status, 0) << window.output;
    const Outcome headless = launch(installation().headless_host, plan, run_captured);
    EXPECT_THAT(headless.output, HasSubstr("but found none"));
    const auto state_in = [](const Outcome& run) { return run.output.substr(run.output.rfind("state="), 22); };
    EXPECT_NE(state_in(window), state_in(headless));
}

} // namespace
} // namespace pipit::tools
