#pragma once

#include "project/project.hpp"
#include "support/system.hpp"

namespace pipit::tools {

/// A folder for one stage of a game's build, held against other runs while this lives. Each build of Pipit has its own,
/// so that one with sanitizers and one without can share a game.
class Workspace {
public:
    Workspace(const Project& project, std::string_view stage);

    [[nodiscard]] const fs::path& folder() const { return folder_; }
    /// Removes every file that `keep` does not name.
    void prune(std::vector<fs::path> keep) const;

private:
    fs::path folder_;
    FileLock lock_;
};

/// A folder for what one user's games can share. With no home to write in, each game has its own.
[[nodiscard]] fs::path shared_work_folder(const Project& project, std::string_view name);

} // namespace pipit::tools
