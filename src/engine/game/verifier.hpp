#pragma once

#include "engine/game/instance.hpp"
#include "engine/game/services.hpp"

namespace pipit::engine {

/// Checks that a game's saved state is all of its state: a fresh instance that loads it must then behave as the
/// game does. It logs the first fault as an error, and checks no more.
class Verifier {
public:
    Verifier(abi::Module* host, Assets& assets, SoundBank& sounds, const Outside& outside);

    /// Restores the game into a fresh instance.
    void before_tick(Instance& game, const abi::InputFrame& input);
    /// Ticks that instance too, and compares states, drawings and what was `saved` in this tick. The game must be
    /// sending all its textures.
    void after_tick(Instance& game, const SaveTable& saved, const abi::InputFrame& input, const abi::DrawInfo& info);

private:
    bool compare_fields(Instance& game, const char* problem);
    void fail(const Instance& game, const char* problem);

    abi::Ref<abi::ModulesApi> modules_;
    Log log_;
    uint32_t tick_rate_;
    SoundBank& sounds_;
    Services services_;
    std::optional<Instance> twin_;
    bool failed_ = false;
};

} // namespace pipit::engine
