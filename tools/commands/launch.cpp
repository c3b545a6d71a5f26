#include "commands/launch.hpp"

#include "cook/cooker.hpp"

namespace pipit::tools {

BuiltGame build_game(const Project& project) {
    fs::path pack = cook(project).path;
    return {compile(project), std::move(pack)};
}

Outcome launch(const fs::path& host, const platform::RunPlan& plan, Outcome (*run)(const Command&)) {
    const TemporaryFolder folder;
    const fs::path file = folder.path() / "plan";
    write_file(file, archived(plan));
    return run({host, "--plan", file});
}

} // namespace pipit::tools
