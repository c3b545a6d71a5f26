#pragma once

#include <pipit/abi/audio.hpp>
#include <pipit/base/archive.hpp>

namespace pipit::engine {

/// A number that moves to its target in a straight line, tick by tick.
struct Glide {
    float value = 1;
    float target = 1;
    uint32_t ticks_left = 0;

    /// Asking again for the same target never puts it off, so a game may ask in every tick.
    void go(float to, uint32_t ticks) {
        if (to == target) ticks = min(ticks, ticks_left);
        *this = {ticks > 0 ? value : to, to, ticks};
    }
    /// What it will be when this tick ends.
    [[nodiscard]] float next() const {
        return ticks_left > 1 ? value + (target - value) / static_cast<float>(ticks_left) : target;
    }
    void advance() { *this = {next(), target, ticks_left - (ticks_left > 0)}; }

    void state(Archive& archive) { archive.parts(value, target, ticks_left); }
};

/// What a voice does while the game is paused.
enum class InPause : uint8_t {
    goes_on,
    waits,
    waits_next_time, ///< It began in the present pause.
};

/// A sound that is playing, as the tick clock has it.
struct Voice {
    static constexpr uint32_t unit_pitch = 1 << 16;
    static constexpr uint32_t max_pitch = 8;

    uint32_t id = 0; ///< Its slot, plus `abi::max_voices` times a serial number. 0 while the slot is free.
    uint32_t sound = 0;
    uint64_t started = 0; ///< The tick that asked for it.
    /// Where it is as this tick begins, in frames times `unit_pitch` times the tick rate, so that nothing is rounded.
    uint64_t position = 0;
    uint32_t rate = 0;
    uint32_t pitch = unit_pitch;
    uint32_t loop_start = 0;
    uint32_t end = 0; ///< Of the loop, or else of the sound.
    Bus bus = Bus::effects;
    int32_t priority = 0;
    Glide volume;
    Glide fade; ///< It ends when this has come to 0.
    float pan = 0;
    float reach = 1;
    SoundPlace at;
    bool placed = false;
    bool loop = false;
    bool paused = false;
    InPause in_pause = InPause::goes_on;

    [[nodiscard]] uint32_t slot() const { return id % abi::max_voices; }
    [[nodiscard]] bool stopping() const { return fade.target == 0; }
    /// How much `position` counts for one frame.
    [[nodiscard]] static uint64_t frame_size(uint32_t tick_rate) { return uint64_t{unit_pitch} * tick_rate; }
    /// Moves on by `distance`. False if that reaches the end.
    bool move(uint64_t distance, uint32_t tick_rate) {
        const uint64_t first = loop_start * frame_size(tick_rate);
        const uint64_t last = end * frame_size(tick_rate);
        position += distance;
        if (position >= last && loop) position = first + (position - first) % (last - first);
        return position < last;
    }
    bool play_tick(uint32_t tick_rate) { return move(uint64_t{rate} * pitch, tick_rate); }

    void state(Archive& archive) {
        archive.parts(id, sound, started, position, rate, pitch, loop_start, end, bus, priority, volume, fade, pan);
        archive.parts(reach, at, placed, loop, paused, in_pause);
        const bool sensible = id != 0 && rate != 0 && loop_start < end && pitch != 0 &&
                              pitch <= max_pitch * unit_pitch && static_cast<uint32_t>(bus) < abi::bus_count;
        if (!sensible) archive.fail();
    }
};

} // namespace pipit::engine
