// The manual's examples compile and run, its settings and scripts are read, and its links lead somewhere.

#include <algorithm>
#include <cstdlib>

#include "fragments.hpp"
#include "import/gettext/catalog.hpp"
#include "import/synth.hpp"
#include "project/device.hpp"
#include "project/project.hpp"
#include "project/script.hpp"
#include "support/installation.hpp"
#include "tools/folder_test.hpp"

namespace pipit::tools {
namespace {

constexpr std::string_view tutorial = "docs/tutorial.md";

class Manual : public FolderTest {
protected:
    Manual() { unsetenv("PIPIT_CACHE_DIR"); }

    /// Those that `wanted` picks, of which there must be some.
    [[nodiscard]] std::vector<Example> examples(const std::function<bool(const Example&)>& wanted) const {
        std::vector<Example> found;
        for (const Page& page : pages) std::ranges::copy_if(page.examples, std::back_inserter(found), wanted);
        EXPECT_FALSE(found.empty());
        return found;
    }

    /// Gives `read` each example that is marked as `language`, or that names a file with that suffix.
    void expect_readable(const std::string& language, const std::function<void(const Example&)>& read) const {
        const auto wanted = [&](const Example& example) {
            return example.language == language || example.file().extension() == "." + language;
        };
        for (const Example& example : examples(wanted))
            EXPECT_EQ(failure_of([&] { read(example); }), "(no failure)") << "in the example at " << example.place();
    }

    /// What `pipit COMMAND FOLDER OPTIONS` prints. It must succeed with no error or warning.
    std::string pipit(const std::string& command, const Command& options = {}) const {
        const Outcome outcome = run_captured(Command{installation().tool, command, folder} + options);
        EXPECT_EQ(outcome.status, 0) << outcome.output;
        EXPECT_THAT(outcome.output, AllOf(Not(HasSubstr("error: ")), Not(HasSubstr("warning: "))));
        return outcome.output;
    }
    void expect_to_play(const Example& example) const {
        SCOPED_TRACE(example.place());
        EXPECT_THAT(pipit("run", {"--headless", "--ticks", "120"}), HasSubstr("ticks=120 state="));
    }

    const std::vector<Page> pages = read_manual();
    const Bytes picture = read_file(installation().game_template / "assets/bird.png");
};

TEST_F(Manual, FragmentsCompile) {
    const Outcome outcome = compile_fragments(examples([](const Example& example) {
        return example.language == "cpp" && !example.is_program() &&
               (example.page != tutorial || example.file().empty());
    }));
    EXPECT_EQ(outcome.status, 0) << outcome.output
                                 << "A name that a page takes for granted goes in tests/docs/context.hpp.";
}

TEST_F(Manual, AWrongFragmentIsNamedByItsPageAndLine) {
    const Page page = parse_page("docs/new.md", "# New\n\n```cpp\n#include <pipit/ui.hpp>\n\ncanvas.smudge();\n```\n");
    const Outcome outcome = compile_fragments(page.examples);
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.output, AllOf(HasSubstr("docs/new.md:6:"), HasSubstr("smudge")));
}

TEST_F(Manual, ProgramsPlay) {
    put("game.toml", "name = \"Hello\"\n");
    for (const Example& program :
         examples([](const Example& example) { return example.is_program() && example.page != tutorial; })) {
        for (const std::string& text : split(program.code, "\"")) {
            if (text.ends_with(".png")) put("assets/" + text, picture);
        }
        put("src/game.cpp", program.traced_code());
        expect_to_play(program);
    }
}

TEST_F(Manual, TheTutorialMakesAGameThatPassesItsTest) {
    pipit("new");
    fs::remove_all(folder / "tests");
    for (const Example& step :
         examples([](const Example& example) { return example.page == tutorial && !example.file().empty(); })) {
        put(step.file(), step.language == "cpp" ? step.traced_code() : step.code);
        if (step.is_program()) expect_to_play(step);
    }
    EXPECT_THAT(pipit("test", {"--update"}), HasSubstr("2 passed, 0 failed"));
}

TEST_F(Manual, SettingsAreRead) {
    put("icon.png", picture);
    put("assets/fonts/japanese.otf", read_file(installation().default_font));
    expect_readable("toml", [&](const Example& example) {
        if (example.page == "docs/devices.md") return static_cast<void>(load_profile(put("phone.toml", example.code)));
        std::string settings = '\n' + example.code;
        if (settings.find("\nid =") == std::string::npos) settings.insert(0, "\nid = \"games.pipit.hello\"");
        if (settings.find("\nname =") == std::string::npos) settings.insert(0, "name = \"Hello\"");
        put("game.toml", settings);
        static_cast<void>(load_project(folder));
    });
}

TEST_F(Manual, ScriptsAreRead) {
    expect_readable("script", [&](const Example& example) {
        static_cast<void>(parse_script(example.code, folder / "example.script", 60));
    });
}

TEST_F(Manual, ScoresAreRead) {
    expect_readable("synth",
                    [](const Example& example) { static_cast<void>(cook_synth(example.code, "example.synth")); });
}

TEST_F(Manual, TranslationsAreRead) {
    expect_readable("po", [](const Example& example) {
        static_cast<void>(gettext::read_catalog(bytes_of(example.code), "example.po"));
    });
}

TEST_F(Manual, LinksLeadSomewhere) {
    for (const Page& page : pages) {
        for (const Link& link : page.links) {
            if (link.target.starts_with("https://")) continue;
            SCOPED_TRACE(fmt::format("{}:{}: {}", page.path, link.line, link.target));
            const size_t hash = link.target.find('#');
            const fs::path file =
                hash == 0 ? page.path : (fs::path(page.path).parent_path() / link.target.substr(0, hash)).string();
            EXPECT_TRUE(fs::exists(PIPIT_SOURCE_DIR / file));
            if (hash == std::string::npos) continue;
            const auto target = std::ranges::find(pages, file.lexically_normal().string(), &Page::path);
            EXPECT_TRUE(target != pages.end() && target->anchors.contains(link.target.substr(hash + 1)));
        }
    }
}

TEST_F(Manual, TheReadmeListsEveryPage) {
    const std::vector<Link>& links = pages.front().links;
    for (const Page& page : std::span(pages).subspan(1))
        EXPECT_NE(std::ranges::find(links, page.path, &Link::target), links.end()) << page.path;
}

} // namespace
} // namespace pipit::tools
