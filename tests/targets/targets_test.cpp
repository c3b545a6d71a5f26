// What holds for every sample on every target: the same hashes, and a small download.

#include <cstdlib>

#include "import/compression.hpp"
#include "package/target.hpp"
#include "tools/folder_test.hpp"

namespace pipit::tools {
namespace {

/// Every sample, so that a new one is held to the same.
Names games() {
    Names names{"template"};
    for (const std::string& file : list_files(PIPIT_SOURCE_DIR "/samples")) {
        if (fs::path(file).filename() == "game.toml") names.push_back(fs::path(file).parent_path());
    }
    return names;
}

Names simulated_targets() {
    Names names = target_names();
    std::erase_if(names, [](const std::string& name) { return !find_target(name).simulate; });
    return names;
}

/// The desk's own executables are not made for download.
Names shipping_targets() {
    Names names = target_names();
    std::erase(names, "linux");
    return names;
}

fs::path folder_of(const std::string& game) {
    return game == "template" ? installation().game_template : installation().source / "samples" / game;
}

/// All that the tool printed.
std::string pipit(const Command& arguments) { return output_of(0, Command{installation().tool} + arguments); }

class OnTarget : public FolderTest, public testing::WithParamInterface<std::tuple<std::string, std::string>> {
protected:
    OnTarget() { setenv("PIPIT_CACHE_DIR", PIPIT_GAME_CACHE, 1); }

    const std::string target = std::get<0>(GetParam());
    const std::string name = std::get<1>(GetParam());
    const fs::path game = folder_of(name);
};

std::string case_name(const testing::TestParamInfo<OnTarget::ParamType>& info) {
    std::string name = std::get<0>(info.param) + "_" + std::get<1>(info.param);
    std::ranges::replace(name, '-', '_');
    return name;
}

class SameHashes : public FolderTest, public testing::WithParamInterface<std::string> {
protected:
    SameHashes() { setenv("PIPIT_CACHE_DIR", PIPIT_GAME_CACHE, 1); }

    static std::string last_line(const Command& arguments) {
        const std::string output = pipit(arguments + Command{"--headless"});
        const size_t start = output.rfind("ticks=");
        return start == output.npos ? "no line" : split(output.substr(start), "\r\n").front();
    }
};

// A replay checks the state all the way and draws once, so it is what an emulator does for every script.
TEST_P(SameHashes, RecordingsGoBothWays) {
    const fs::path game = folder_of(GetParam());
    Names scripts = list_files(game / "tests");
    std::erase_if(scripts, [](const std::string& file) { return suffix_of(file) != ".script"; });
    ASSERT_FALSE(scripts.empty());
    const fs::path here = scratch.path() / "here";
    const fs::path there = scratch.path() / "là";
    const auto record = [&](const std::string& script, const fs::path& file, const Command& more) {
        return last_line(Command{"run", game, "--script", game / "tests" / script, "--record", file} + more);
    };
    for (const std::string& script : scripts) {
        record(script, here, {});
        const std::string line = last_line({"replay", here, game}); // It ends at a kill, which the run did not.
        ASSERT_THAT(line, testing::MatchesRegex("ticks=[0-9]+ state=[0-9a-f]{16} frame=[0-9a-f]{16}"));
        for (const std::string& target : simulated_targets())
            EXPECT_EQ(last_line({"replay", here, game, "--target", target}), line) << script << " on " << target;
    }
    const std::string line = record(scripts.front(), here, {"--ticks", "240"});
    for (const std::string& target : simulated_targets()) {
        EXPECT_EQ(record(scripts.front(), there, {"--ticks", "240", "--target", target}), line) << target;
        EXPECT_EQ(last_line({"replay", there, game}), line) << target;
    }
}

INSTANTIATE_TEST_SUITE_P(, SameHashes, testing::ValuesIn(games()), [](const auto& info) { return info.param; });

class Download : public OnTarget {
protected:
    [[nodiscard]] const char* out_name() const {
        return target == "android" ? "game.apk" : target == "windows" ? "game.exe" : "game";
    }

    /// Of an APK as it is, and of anything else as a server would compress it.
    uint64_t download_size(const fs::path& from) {
        const fs::path out = scratch.path() / out_name();
        EXPECT_THAT(pipit({"build", target, from, "--out", out}), HasSubstr("KB  code"));
        if (target == "android") return fs::file_size(out);
        std::vector<fs::path> files{out};
        if (fs::is_directory(out)) files.assign(fs::recursive_directory_iterator(out), {});
        uint64_t size = 0;
        for (const fs::path& file : files) {
            if (fs::is_directory(file)) continue;
            const Bytes bytes = read_file(file);
            std::string text(text_of(bytes));
            std::ranges::replace(text, '\\', '/'); // As Clang writes paths for Windows.
            EXPECT_EQ(text.find(PIPIT_SOURCE_DIR "/"), std::string::npos) << file << " names its sources";
            size += gzipped_size(bytes);
        }
        return size;
    }
};

/// These miss 300 KB, so they are held to 2% over what they measure. docs/performance.md says why.
uint64_t limit_of(const std::string& target, const std::string& game) {
    if (target != "windows") return 300'000;
    if (game == "platformer") return 312'000;
    if (game == "legacy") return 352'000;
    if (game == "racer") return 365'000;
    return 300'000;
}

TEST_P(Download, IsWithinItsLimit) {
    const uint64_t size = download_size(game);
    fmt::print("{} for {}: {} bytes\n", name, target, size);
    EXPECT_LT(size, limit_of(target, name));
}

/// The README's own.
class FirstProgram : public Download {};

TEST_P(FirstProgram, IsUnder150Kilobytes) {
    const std::string readme = read_text(PIPIT_SOURCE_DIR "/README.md");
    const size_t start = readme.find("#include <pipit/pipit.hpp>");
    put("src/game.cpp", readme.substr(start, readme.find("```", start) - start));
    put("game.toml", "name = \"Hello\"\n");
    put("assets/ball.png", read_file(game / "assets/bird.png"));
    unsetenv("PIPIT_CACHE_DIR");
    const uint64_t size = download_size(folder);
    fmt::print("the first program for {}: {} bytes\n", target, size);
    EXPECT_LT(size, 150'000);
}

// A package with no id has no storage, so the optimiser must not hide that a game saves.
TEST_P(FirstProgram, NeedsAnIdToSave) {
    put("game.toml", "name = \"Hello\"\n");
    put("src/game.cpp", R"(#include <pipit/pipit.hpp>
struct Hello : pipit::Game {
    void tick(pipit::Context& ctx) override { ctx.saves.set("best", 1); }
    void draw(pipit::Canvas&) const override {}
};
PIPIT_GAME(Hello)
)");
    unsetenv("PIPIT_CACHE_DIR");
    const Outcome outcome = run_captured({installation().tool, "build", target, folder, "--out", folder / out_name()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.output, HasSubstr("needs an id"));
}

INSTANTIATE_TEST_SUITE_P(, FirstProgram,
                         testing::Combine(testing::Values("android", "web"), testing::Values("template")), case_name);

INSTANTIATE_TEST_SUITE_P(, Download,
                         testing::Combine(testing::ValuesIn(shipping_targets()), testing::ValuesIn(games())),
                         case_name);

} // namespace
} // namespace pipit::tools
