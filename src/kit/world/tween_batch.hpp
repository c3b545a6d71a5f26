#pragma once

#include <pipit/world/tween.hpp>

namespace pipit {

/// The steps under way that have one kind of field and one curve. Each has a lane in every column.
struct Tweens::Batch {
    /// `rate` is one over `pass_time`, and negative on the way there. `passes` is how many are still to start.
    enum Column { slot, left, rate, from_x, to_x, from_y, to_y, pass_time, passes, step, columns };
    static constexpr int32_t yoyo = 1; ///< In `passes`, below the count.

    detail::FieldKind kind = detail::FieldKind::none;
    Ease ease = Ease::linear;
    Buffer<int32_t> lanes[columns];

    [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(lanes[slot].size()); }
    [[nodiscard]] float number(Column column, uint32_t lane) const { return std::bit_cast<float>(lanes[column][lane]); }

    /// How far a lane is from its start to its end, from 0 to 1.
    [[nodiscard]] static float progress(int32_t time_left, float signed_rate) {
        return min((signed_rate < 0 ? 1.0f : 0.0f) + static_cast<float>(time_left) * signed_rate, 1.0f);
    }
    [[nodiscard]] float progress(uint32_t lane) const {
        return max(progress(max(lanes[left][lane], 0), number(rate, lane)), 0.0f);
    }
    /// Starts the next passes of a lane that has run out of time. False if it has none left.
    bool turn(uint32_t lane);
};

namespace detail {

/// How many of a field's numbers are floats.
[[nodiscard]] constexpr uint32_t floats_in(FieldKind kind) {
    using enum FieldKind;
    if (kind == position || kind == velocity || kind == scale || kind == vector) return 2;
    return kind == tint || kind == color || kind == integer || kind == none ? 0 : 1;
}

[[nodiscard]] constexpr uint32_t bytes_in(FieldKind kind) { return floats_in(kind) == 2 ? 8 : 4; }

} // namespace detail
} // namespace pipit
