#include <dlfcn.h>
#include <libgen.h>
#include <unistd.h>

#include <climits>
#include <cstring>

#include <pipit/abi/platform.hpp>
#include <pipit/base/format.hpp>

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
    void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!library) abi::log_of(platform).error("cannot load the module '%s': %s", module_name, dlerror());
    return library;
}

void* pipit_library_symbol(void* library, const char* name) { return dlsym(library, name); }

void pipit_library_close(void* library) { dlclose(library); }
