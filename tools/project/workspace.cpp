#include "project/workspace.hpp"

#include <algorithm>

#include "support/failure.hpp"
#include "support/installation.hpp"

namespace pipit::tools {
namespace {

fs::path make_folder(const Project& project, std::string_view stage) {
    const std::string name = fmt::format("{}-{:08x}", stage, name_id(installation().tool.string()));
    fs::path folder = fs::absolute(project.work_folder() / name);
    fs::create_directories(folder);
    return folder;
}

} // namespace

Workspace::Workspace(const Project& project, std::string_view stage)
    : folder_(make_folder(project, stage)), lock_(folder_ / "lock") {}

void Workspace::prune(std::vector<fs::path> keep) const {
    keep.push_back(folder_ / "lock");
    std::sort(keep.begin(), keep.end());
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
        if (!std::binary_search(keep.begin(), keep.end(), entry.path())) fs::remove(entry.path());
    }
}

fs::path shared_work_folder(const Project& project, std::string_view name) {
    const auto make = [name](const fs::path& parent) {
        fs::path folder = fs::absolute(parent / name);
        std::error_code error;
        fs::create_directories(folder, error);
        if (error || check_writable(folder)) fail("{}: cannot write in this folder", folder.string());
        return folder;
    };
    try {
        return make(user_cache_folder());
    } catch (const Failure&) {
        return make(project.work_folder());
    }
}

} // namespace pipit::tools
