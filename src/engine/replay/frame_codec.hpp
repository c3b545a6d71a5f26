#pragma once

#include <array>
#include <optional>

#include <pipit/abi/input.hpp>

#include "engine/replay/range_coder.hpp"

namespace pipit::engine::recording {

/// A checksum shows damage, not forgery, so whatever a game would index by is checked too.
[[nodiscard]] bool is_valid_frame(const abi::InputFrame& frame);
/// Makes what follows `player` if nothing happens. `paces` gets the last step of each touch that goes on.
void settle(abi::PlayerInput& player, Vec2* paces);
/// The pinch that a player's touches make, if they are two and apart.
[[nodiscard]] std::optional<Gesture> pinch_of(const abi::PlayerInput& player);

/// Turns each frame into a few bytes, and back, given those before it.
///
/// It codes how the fingers, the mouse and the axes moved, works out what the engine would make of that, and then
/// corrects each word that came out wrong. So any frame comes back exactly. Every step is a part of format 2.
class FrameCodec {
public:
    /// Replaces `out`.
    void encode(const abi::InputFrame& frame, Buffer<std::byte>& out);
    /// False if the bytes make no frame that the engine could have given. Use it no more after that.
    [[nodiscard]] bool decode(std::span<const std::byte> bytes);
    /// The same for format 1, which has runs of changed bytes.
    [[nodiscard]] bool decode_runs(std::span<const std::byte> runs);

    /// The last one coded.
    [[nodiscard]] const abi::InputFrame& frame() const { return frame_; }

private:
    bool code(RangeCoder& coder, const abi::InputFrame& goal);
    void code_player(RangeCoder& coder, uint32_t index, const abi::PlayerInput& goal);
    void code_touches(RangeCoder& coder, abi::PlayerInput& player, const Vec2* paces, const abi::PlayerInput& goal);
    void code_gestures(RangeCoder& coder, abi::PlayerInput& player, const abi::PlayerInput& goal);
    void code_axes(RangeCoder& coder, abi::PlayerInput& player, const abi::PlayerInput& goal);
    bool code_words(RangeCoder& coder, const abi::InputFrame& goal);

    abi::InputFrame frame_ = std::bit_cast<abi::InputFrame>(std::array<std::byte, sizeof(abi::InputFrame)>{});
    Touch newest_; ///< The last to begin.

    Odds active_[abi::max_players];
    Odds ended_, began_, gestures_[5], axes_moved_, more_words_[2], one_bit_;
    NumberOdds step_, pressure_, place_, mouse_, axes_[8], gap_, bit_place_, word_;
};

} // namespace pipit::engine::recording
