#include "engine/replay/frame_codec.hpp"

#include <algorithm>

#include "engine/game/snapshot.hpp"

namespace pipit::engine::recording {
namespace {

using abi::PlayerInput;

constexpr float position_steps = 64;
constexpr float pressure_steps = 1024;

std::span<std::byte> bytes_of(auto& value) { return std::as_writable_bytes(std::span(&value, 1)); }

/// Codes a number that is a whole count of steps.
float code_steps(RangeCoder& coder, NumberOdds& odds, float steps, float expected, float value) {
    return static_cast<float>(coder.change(odds, round_to_int(expected * steps), round_to_int(value * steps))) / steps;
}

Vec2 code_vector(RangeCoder& coder, NumberOdds& odds, Vec2 expected, Vec2 value) {
    return {code_steps(coder, odds, position_steps, expected.x, value.x),
            code_steps(coder, odds, position_steps, expected.y, value.y)};
}

} // namespace

bool is_valid_frame(const abi::InputFrame& frame) {
    for (const PlayerInput& player : frame.players) {
        if (player.touch_count > abi::max_touches || player.gesture_count > abi::max_gestures) return false;
        if (player.typed_size > abi::max_typed) return false;
        for (const Touch& touch : player.touches) {
            if (touch.phase > TouchPhase::cancelled || touch.tool > Tool::mouse) return false;
        }
        for (const Gesture& gesture : player.gestures) {
            if (gesture.kind > GestureKind::pinch) return false;
        }
    }
    const abi::Local& local = frame.local;
    return local.saves.error <= SaveError::unreadable && local.saves.damage <= SaveDamage::lost &&
           local.device.thermal <= Thermal::critical;
}

void settle(PlayerInput& player, Vec2* paces) {
    for (abi::Switches* bank : {&player.buttons, &player.actions, &player.pad_buttons, &player.mouse_buttons})
        *bank = {.down = bank->down};
    for (abi::Switches& bank : player.keys) bank = {.down = bank.down};
    player.wheel = {};
    player.typed_size = player.gesture_count = 0;
    std::ranges::fill(player.typed, 0);
    std::ranges::fill(player.gestures, Gesture{});

    uint8_t kept = 0;
    for (uint32_t i = 0; i < player.touch_count; ++i) {
        Touch touch = std::exchange(player.touches[i], {});
        if (!touch.down()) continue;
        paces[kept] = std::exchange(touch.delta, {});
        touch.phase = TouchPhase::held;
        player.touches[kept++] = touch;
    }
    player.touch_count = kept;
}

std::optional<Gesture> pinch_of(const PlayerInput& player) {
    if (player.touch_count != 2) return std::nullopt;
    const Touch& first = player.touches[0];
    const Touch& second = player.touches[1];
    const Vec2 span = second.position - first.position;
    const Vec2 before = span - (second.delta - first.delta);
    if (span == Vec2{} || before == Vec2{}) return std::nullopt;
    return Gesture{GestureKind::pinch, (first.position + second.position) / 2, (first.delta + second.delta) / 2,
                   length(span) / length(before), atan2(cross(before, span), dot(before, span))};
}

void FrameCodec::encode(const abi::InputFrame& frame, Buffer<std::byte>& out) {
    RangeCoder coder(out);
    code(coder, frame);
    coder.finish();
}

bool FrameCodec::decode(std::span<const std::byte> bytes) {
    RangeCoder coder(bytes);
    return code(coder, frame_) && is_valid_frame(frame_);
}

bool FrameCodec::decode_runs(std::span<const std::byte> runs) {
    constexpr size_t head_size = 3;
    while (runs.size() >= head_size) {
        const size_t offset = static_cast<size_t>(runs[0]) | static_cast<size_t>(runs[1]) << 8;
        const auto length = static_cast<size_t>(runs[2]);
        runs = runs.subspan(head_size);
        if (length > runs.size() || offset + length > sizeof frame_) return false;
        std::ranges::copy(runs.first(length), bytes_of(frame_).data() + offset);
        runs = runs.subspan(length);
    }
    return runs.empty() && is_valid_frame(frame_);
}

bool FrameCodec::code(RangeCoder& coder, const abi::InputFrame& goal) {
    for (uint32_t i = 0; i < abi::max_players; ++i) code_player(coder, i, goal.players[i]);
    if (!code_words(coder, goal)) return false;
    const PlayerInput& player = frame_.players[0];
    for (uint32_t i = 0; i < min<uint32_t>(player.touch_count, abi::max_touches); ++i) {
        if (player.touches[i].phase == TouchPhase::began) newest_ = player.touches[i];
    }
    return true;
}

void FrameCodec::code_player(RangeCoder& coder, uint32_t index, const PlayerInput& goal) {
    PlayerInput& player = frame_.players[index];
    Vec2 paces[abi::max_touches];
    settle(player, paces);
    const bool active = coder.writing() && !same_bytes(bytes_of(player), std::as_bytes(std::span(&goal, 1)));
    if (!coder.bit(active_[index], active)) return;
    code_touches(coder, player, paces, goal);
    code_gestures(coder, player, goal);
    code_axes(coder, player, goal);
}

void FrameCodec::code_touches(RangeCoder& coder, PlayerInput& player, const Vec2* paces, const PlayerInput& goal) {
    for (uint32_t i = 0; i < player.touch_count; ++i) {
        Touch& touch = player.touches[i];
        const Touch& next = goal.touches[i];
        touch.delta = code_vector(coder, step_, paces[i], next.position - touch.position);
        touch.position += touch.delta;
        touch.pressure = code_steps(coder, pressure_, pressure_steps, touch.pressure, next.pressure);
        if (touch.delta != Vec2{}) touch.phase = TouchPhase::moved;
        if (coder.bit(ended_, next.phase == TouchPhase::ended)) touch.phase = TouchPhase::ended;
    }
    while (player.touch_count < abi::max_touches && coder.bit(began_, goal.touch_count > player.touch_count)) {
        const Touch& next = goal.touches[player.touch_count];
        const Vec2 place = code_vector(coder, place_, newest_.start, next.position);
        newest_ = {.position = place,
                   .start = place,
                   .pressure = code_steps(coder, pressure_, pressure_steps, newest_.pressure, next.pressure),
                   .id = static_cast<uint16_t>(newest_.id + 1),
                   .tool = newest_.tool};
        player.touches[player.touch_count++] = newest_;
    }
}

void FrameCodec::code_gestures(RangeCoder& coder, PlayerInput& player, const PlayerInput& goal) {
    const auto offer = [&](const Gesture& gesture) {
        uint8_t& count = player.gesture_count;
        if (count == abi::max_gestures) return;
        const bool next = count < goal.gesture_count && goal.gestures[count].kind == gesture.kind;
        if (coder.bit(gestures_[static_cast<size_t>(gesture.kind)], next)) player.gestures[count++] = gesture;
    };
    for (const Touch& touch : std::span(player.touches, player.touch_count)) {
        if (touch.phase != TouchPhase::ended) continue;
        offer({GestureKind::tap, touch.position});
        offer({GestureKind::double_tap, touch.position});
        offer({GestureKind::swipe, touch.start, touch.position - touch.start});
    }
    if (const std::optional<Gesture> pinch = pinch_of(player)) offer(*pinch);
}

void FrameCodec::code_axes(RangeCoder& coder, PlayerInput& player, const PlayerInput& goal) {
    // The mouse goes with the touch that it makes.
    if (player.touches[0].tool == Tool::mouse) player.mouse = player.touches[0].position;
    const bool moved = player.mouse != goal.mouse || !std::ranges::equal(player.pad_axes, goal.pad_axes) ||
                       !std::ranges::equal(player.tilt, goal.tilt);
    if (!coder.bit(axes_moved_, moved)) return;
    player.mouse = code_vector(coder, mouse_, player.mouse, goal.mouse);
    NumberOdds* odds = axes_;
    const auto code_each = [&](std::span<int16_t> axes, const int16_t* next) {
        for (int16_t& axis : axes) axis = static_cast<int16_t>(coder.change(*odds++, axis, *next++));
    };
    code_each(player.pad_axes, goal.pad_axes);
    code_each(player.tilt, goal.tilt);
}

bool FrameCodec::code_words(RangeCoder& coder, const abi::InputFrame& goal) {
    constexpr uint32_t count = sizeof goal / sizeof(uint32_t);
    const auto word_of = [](const abi::InputFrame& frame, uint32_t index) {
        uint32_t word = 0;
        std::memcpy(&word, reinterpret_cast<const std::byte*>(&frame) + index * sizeof word, sizeof word);
        return word;
    };
    for (uint32_t from = 0;; ++from) {
        uint32_t wrong = coder.writing() ? from : count;
        while (wrong < count && word_of(frame_, wrong) == word_of(goal, wrong)) ++wrong;
        if (!coder.bit(more_words_[from > 0], wrong < count)) return true;
        const uint32_t gap = coder.number(gap_, wrong - from);
        if (gap >= count - from) return false;
        from += gap;

        uint32_t flips = word_of(frame_, from) ^ word_of(goal, from);
        if (coder.bit(one_bit_, std::has_single_bit(flips))) {
            flips = 1u << coder.number(bit_place_, static_cast<uint32_t>(std::countr_zero(flips))) % 32;
        } else {
            flips = coder.number(word_, flips);
        }
        const uint32_t word = word_of(frame_, from) ^ flips;
        std::memcpy(&bytes_of(frame_)[from * sizeof word], &word, sizeof word);
    }
}

} // namespace pipit::engine::recording
