#include "child.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

namespace pipit::bench {

void run_child(std::vector<std::string> launcher, const std::vector<std::string>& arguments) {
    launcher.push_back(std::filesystem::read_symlink("/proc/self/exe"));
    launcher.insert(launcher.end(), arguments.begin(), arguments.end());
    std::vector<char*> words(launcher.size() + 1);
    for (size_t i = 0; i < launcher.size(); ++i) words[i] = launcher[i].data();
    pid_t child = 0;
    int status = 1;
    if (posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ) == 0) waitpid(child, &status, 0);
    if (status != 0) throw std::runtime_error("the child process for " + arguments.front() + " failed");
}

} // namespace pipit::bench
