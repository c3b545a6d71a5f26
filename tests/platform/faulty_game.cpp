// A game module from an imagined older Pipit, whose table ends early.

#include <pipit/abi/game.hpp>

using namespace pipit;

PIPIT_EXPORT abi::Module* pipit_game_create(abi::Module* /*owner*/) {
    return new abi::Module{[](abi::Module* module, abi::InterfaceId, abi::Interface* out) {
        static constexpr abi::GameApi api{.size = offsetof(abi::GameApi, draw)};
        *out = {&api, module};
    }};
}

PIPIT_EXPORT void pipit_game_release(abi::Module* module) { delete module; }
