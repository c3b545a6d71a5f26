#include "commands/commands.hpp"
#include "project/project.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"
#include "support/toml_file.hpp"

namespace pipit::tools {
namespace {

/// `settings` with another value on its `name` line, and a new id under that.
std::string renamed(std::string settings, const std::string& name) {
    const size_t start = ('\n' + settings).find("\nname =");
    settings.replace(
        start, settings.find('\n', start) - start,
        fmt::format("name = {}\nid = \"{}\" # Players' saves are kept under it, so never change it after a release.",
                    toml_quoted(name), unique_id(name)));
    return settings;
}

/// A fresh clone holds only hidden files, such as .git, and the template has none.
bool is_free(const fs::path& folder) {
    if (!fs::is_directory(folder)) return !fs::exists(fs::symlink_status(folder));
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (!entry.path().filename().string().starts_with('.')) return false;
    }
    return true;
}

} // namespace

int new_game(const std::string& folder) {
    const fs::path target = folder;
    const std::string name = (fs::current_path() / target / "").lexically_normal().parent_path().filename();
    if (folder.empty() || split(name).empty() || valid_text_size(name) < name.size())
        fail("'{}' cannot be a game's folder: its name becomes the game's, so it must be UTF-8 text", folder);
    if (!is_free(target)) fail("{}: it already exists and is not an empty folder; choose another name", folder);

    const fs::path& source = installation().game_template;
    const std::string settings = renamed(read_text(source / "game.toml"), name);
    for (const std::string& file : list_files(source)) {
        fs::create_directories((target / file).parent_path());
        if (file == "game.toml") {
            write_file(target / file, bytes_of(settings));
        } else {
            write_file(target / file, read_file(source / file));
        }
    }
    // A signing key that is pushed to a public repository cannot be taken back.
    if (!fs::exists(target / ".gitignore")) write_file(target / ".gitignore", bytes_of("*.jks\n*.keystore\n*.p12\n"));
    fmt::print("Made a game in {}. In that folder, play it with `pipit run` and test it with `pipit test`.\n", folder);
    return 0;
}

} // namespace pipit::tools
