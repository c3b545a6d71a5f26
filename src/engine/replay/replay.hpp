#pragma once

#include <pipit/abi/platform.hpp>

#include "engine/replay/format.hpp"

namespace pipit::engine {

/// Plays a recording, as far as it is whole, and logs whatever is wrong with it.
class Replay {
public:
    /// `bytes` and `name` must outlive this. If it is `over` at once, it could not be opened.
    Replay(std::span<const std::byte> bytes, const char* name, Log log);

    [[nodiscard]] const recording::Origin& origin() const { return origin_; }
    /// Warns if the game's code or assets are not the recorded ones.
    void compare_ids(uint64_t code_id, uint64_t pack_id) const;

    /// The frame for `start`, and then for each tick. It stays valid until the next call. Ask `over` first.
    const abi::InputFrame& next();
    /// What came with the last frame; empty if nothing of that kind did.
    [[nodiscard]] std::span<const std::byte> parcel(recording::Parcel kind) const {
        return parcels_[static_cast<size_t>(kind)];
    }
    /// The screen that follows the last frame.
    [[nodiscard]] const abi::Screen& screen() const { return screen_; }
    /// True if the state's hash after the last frame was recorded; pass today's to `check`.
    [[nodiscard]] bool check_due() const { return expected_.has_value() && !diverged_; }
    void check(std::optional<uint64_t> hash);

    [[nodiscard]] bool over() const { return head_.tag == recording::Tag::end && head_.repeats == 0; }
    [[nodiscard]] bool failed() const { return damaged_ || diverged_; }

private:
    void read_record();
    [[nodiscard]] bool parse_record();
    [[nodiscard]] bool apply_changes(std::span<const std::byte> runs);
    void pass_notes();
    void keep_parcel();
    [[nodiscard]] unsigned long long ticks() const { return frames_ > 0 ? frames_ - 1 : 0; }

    std::span<const std::byte> bytes_;
    const char* name_;
    Log log_;
    size_t offset_ = 0;
    uint32_t checksum_ = 0;

    // One record is read ahead. It takes effect when its repeats have been played.
    recording::Head head_;
    recording::FrameBytes coming_frame_{};
    abi::Screen coming_screen_;
    std::optional<uint64_t> coming_hash_;
    std::span<const std::byte> coming_piece_; ///< The body of a parcel's record.
    Buffer<std::byte> coming_parcels_[recording::parcel_kinds];

    recording::Origin origin_;
    abi::InputFrame frame_;
    Buffer<std::byte> parcels_[recording::parcel_kinds];
    abi::Screen screen_;
    std::optional<uint64_t> expected_;
    uint64_t frames_ = 0;
    unsigned long long last_match_ = 0;
    bool resting_ = false; ///< The last frame record changed nothing.
    bool damaged_ = false;
    bool diverged_ = false;
};

} // namespace pipit::engine
