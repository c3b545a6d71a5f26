#include <dlfcn.h>
#include <libgen.h>
#include <link.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstring>

#include <pipit/abi/platform.hpp>
#include <pipit/base/format.hpp>

namespace {

/// The loader maps a file without checking its length, and then dies of SIGBUS. Linkers put the section table last.
bool cut_short(const char* path) {
    std::FILE* file = std::fopen(path, "rb");
    if (!file) return false;
    ElfW(Ehdr) header{};
    const bool elf = std::fread(&header, sizeof header, 1, file) == 1 && std::memcmp(&header, ELFMAG, SELFMAG) == 0 &&
                     header.e_ehsize == sizeof header && std::fseek(file, 0, SEEK_END) == 0;
    const auto size = static_cast<uint64_t>(std::ftell(file));
    std::fclose(file);
    return elf && size < header.e_shoff + uint64_t{header.e_shnum} * header.e_shentsize;
}

} // namespace

void* pipit_library_open(pipit::abi::Module* platform, const char* module_name) {
    using namespace pipit;
    std::string path;
    abi::Launch launch;
    abi::find<abi::PlatformApi>(platform).call(&abi::PlatformApi::launch, &launch);
    if (std::strcmp(module_name, "game") == 0 && *launch.game_library) {
        // A name with no slash would be looked for among the system's libraries.
        path = format("%s%s", std::strchr(launch.game_library, '/') ? "" : "./", launch.game_library);
    } else {
        char program[PATH_MAX] = {};
        if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) program[0] = 0;
        path = format("%s/../lib/libpipit_%s.so", dirname(program), module_name);
    }
    if (cut_short(path.c_str())) {
        abi::log_of(platform).error("cannot load the module '%s': %s is cut short; copy it again", module_name,
                                    path.c_str());
        return nullptr;
    }
    void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!library) abi::log_of(platform).error("cannot load the module '%s': %s", module_name, dlerror());
    return library;
}

void* pipit_library_symbol(void* library, const char* name) { return dlsym(library, name); }

void pipit_library_close(void* library) { dlclose(library); }
