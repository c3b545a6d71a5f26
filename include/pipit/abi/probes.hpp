#pragma once

#include <pipit/abi/assets.hpp>
#include <pipit/abi/game.hpp>

namespace pipit::abi {

/// A sound that has been started and has not ended.
struct VoiceProbe {
    uint32_t voice = 0; ///< Each start of a sound gets a new number.
    uint32_t sound = 0;
    bool playing = false; ///< It is not paused or fading out, nor kept silent by a call or the player's music.
};

/// What the engine lets a test see of a game that has started. A package may lack it.
struct ProbesApi {
    static constexpr InterfaceId id = InterfaceId::probes;
    uint32_t size = sizeof(ProbesApi);
    /// See `GameApi::expose`.
    void (*expose)(void* self, const ValueSink* sink);
    /// What the last tick was told of the screen, the pause and the device.
    const Local* (*local)(void* self);
    /// Has the game draw, and renders nothing. The list lasts until the next call of the engine.
    const DrawList* (*draw)(void* self, bool interpolated);
    /// See `AssetsApi::font`.
    const FontInfo* (*font)(void* self, uint32_t font);
    /// Fills up to `max_voices` of `out`, and returns how many.
    uint32_t (*voices)(void* self, VoiceProbe* out);
    /// Under `Launch::verify`, restores the state into a fresh game only once in this many ticks, after the first few.
    void (*verify_every)(void* self, uint32_t ticks);
    /// `EngineApi::draw` renders one frame in so many, until the game has a target, a surface or a loaded texture. What
    /// a game sees of those depends on when they are rendered.
    void (*render_every)(void* self, uint32_t frames);
};

} // namespace pipit::abi
