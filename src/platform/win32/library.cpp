#include <pipit/abi/platform.hpp>
#include <pipit/base/format.hpp>

#include "platform/win32/system.hpp"

void* pipit_library_open(pipit::abi::Module* platform, const char* module_name) {
    using namespace pipit::platform::win32;
    // Only beside the program: a bare name would also be looked for in the working directory.
    std::wstring path(32'768, 0);
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    path.resize(path.rfind(L'\\') + 1);
    path += to_wide(pipit::format("libpipit_%s.dll", module_name));

    DWORD mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode); // Or a damaged file would bring up a dialog.
    HMODULE library = LoadLibraryExW(path.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    const DWORD error = GetLastError();
    SetThreadErrorMode(mode, nullptr);
    if (!library) {
        pipit::abi::log_of(platform).error("cannot load the module '%s': %s: %s; copy it again", module_name,
                                           to_utf8(path).c_str(), describe_error(error).c_str());
    }
    return library;
}

void* pipit_library_symbol(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

void pipit_library_close(void* library) { FreeLibrary(static_cast<HMODULE>(library)); }
