#include "platform/sdl/desk_folder.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>

#include "platform/posix/posix_cache.hpp"
#include "platform/posix/posix_files.hpp"
#include "platform/sdl/desk_files.hpp"

namespace pipit::platform {

std::string DeskFolder::recall(const char* game) {
    if (data_.empty()) return {};
    note_ = data_ + '/' + game + "/player-folder";
    return read_note(note_);
}

void DeskFolder::remember(const std::string& place) {
    if (!note_.empty()) write_note(note_, place, log_);
}

bool DeskFolder::show_picker() {
    const char* const pickers[][4] = {{"zenity", "--file-selection", "--directory"},
                                      {"kdialog", "--getexistingdirectory"}};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0) {
        output_ = Descriptor(ends[0]);
        const Descriptor input(ends[1]);
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, *input, STDOUT_FILENO);
        for (const auto& words : pickers) {
            if (posix_spawnp(&picker_, words[0], &actions, nullptr, const_cast<char* const*>(words), environ) == 0)
                break;
            picker_ = 0;
        }
        posix_spawn_file_actions_destroy(&actions);
    }
    printed_.clear();
    if (picker_ == 0)
        log_.warning("cannot show a folder picker; drop the folder on the window, or install zenity or kdialog");
    return picker_ != 0;
}

void DeskFolder::watch_picker() {
    if (picker_ == 0) return;
    if (!asking()) return close_picker(); // A folder was dropped on the window instead.
    int status = 0;
    const bool ended = waitpid(picker_, &status, WNOHANG) != 0;
    char part[512];
    for (ssize_t count = 0; (count = ::read(*output_, part, sizeof part)) > 0;)
        printed_.append(part, static_cast<size_t>(count));
    if (!ended) return;
    picker_ = 0;
    output_ = Descriptor();
    if (printed_.ends_with('\n')) printed_.pop_back();
    choose(status == 0 ? printed_ : "");
}

void DeskFolder::close_picker() {
    if (picker_ == 0) return;
    kill(picker_, SIGKILL);
    waitpid(std::exchange(picker_, 0), nullptr, 0);
    output_ = Descriptor();
}

} // namespace pipit::platform

using namespace pipit::platform;

[[gnu::weak]] PlayerFolder* pipit_new_desk_folder() {
    return new DeskFolder(user_data_folder(), {&log_to_stderr, nullptr});
}

[[gnu::weak]] Cache* pipit_new_desk_cache() { return new PosixCache(user_cache_folder()); }
