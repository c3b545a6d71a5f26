// A host whose modules are linked into its executable.

#include <string_view>

#include "host/host.hpp"

extern "C" {
pipit::abi::Module* pipit_engine_create(pipit::abi::Module* owner);
void pipit_engine_release(pipit::abi::Module* module);
pipit::abi::Module* pipit_gles_create(pipit::abi::Module* owner);
void pipit_gles_release(pipit::abi::Module* module);
pipit::abi::Module* pipit_soft_create(pipit::abi::Module* owner);
void pipit_soft_release(pipit::abi::Module* module);
pipit::abi::Module* pipit_game_create(pipit::abi::Module* owner);
void pipit_game_release(pipit::abi::Module* module);
}

namespace pipit::host {
namespace {

constexpr std::pair<std::string_view, EntryPoints> modules[] = {
    {"engine", {&pipit_engine_create, &pipit_engine_release}},
#ifndef PIPIT_WITHOUT_GLES
    {"gles", {&pipit_gles_create, &pipit_gles_release}},
#endif
    {"soft", {&pipit_soft_create, &pipit_soft_release}},
    {"game", {&pipit_game_create, &pipit_game_release}},
};

std::optional<EntryPoints> look_up(abi::Module* platform, const char* name) {
    for (const auto& [linked, entry] : modules) {
        if (linked == name) return entry;
    }
    abi::log_of(platform).error("the module '%s' is not linked into this program", name);
    return std::nullopt;
}

} // namespace
} // namespace pipit::host

pipit::abi::Module* pipit_host_create(pipit::abi::Module* platform) {
    return pipit::host::create(platform, {&pipit::host::look_up});
}
