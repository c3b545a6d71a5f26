#include "engine/replay/replay.hpp"

#include "engine/screen/layout.hpp"

namespace pipit::engine {
namespace {

using recording::Tag;

/// A checksum shows damage, not forgery, so whatever a game would index by is checked too.
bool is_valid(const abi::InputFrame& frame) {
    for (const abi::PlayerInput& player : frame.players) {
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

} // namespace

Replay::Replay(std::span<const std::byte> bytes, const char* name, Log log) : bytes_(bytes), name_(name), log_(log) {
    constexpr recording::Signature ours;
    recording::Signature theirs;
    Archive start(bytes);
    start.parts(theirs.magic, theirs.version);
    if (start.failed() || std::memcmp(theirs.magic, ours.magic, sizeof ours.magic) != 0) {
        log_.error("%s: not a Pipit recording; make one with `pipit run --record FILE`", name_);
        return;
    }
    if (theirs.version != ours.version) {
        log_.error("%s: a recording of format %u, but this Pipit plays format %u; it is damaged or needs a newer Pipit",
                   name_, theirs.version, ours.version);
        return;
    }

    offset_ = sizeof ours;
    for (const Tag tag : {Tag::origin, Tag::screen, Tag::frame}) {
        bool whole = parse_record();
        for (; whole && head_.tag == Tag::parcel && head_.repeats == 0; whole = parse_record()) keep_parcel();
        if (!whole || head_.tag != tag || head_.repeats != 0) {
            log_.error("%s: damaged or cut short before its first tick, so nothing can be played", name_);
            head_ = {};
            return;
        }
    }
    screen_ = coming_screen_;
}

void Replay::compare_ids(uint64_t code_id, uint64_t pack_id) const {
    const auto compare = [this](const char* what, unsigned long long then, unsigned long long now) {
        if (then == now) return;
        log_.warning("%s: recorded with different %s (id %016llx, now %016llx), so it may play differently", name_,
                     what, then, now);
    };
    compare("code", origin_.code_id, code_id);
    compare("assets or settings in the pack", origin_.pack_id, pack_id);
}

const abi::InputFrame& Replay::next() {
    ++frames_;
    expected_.reset();
    std::swap(parcels_, coming_parcels_);
    for (Buffer<std::byte>& parcel : coming_parcels_) parcel.clear();
    if (head_.repeats > 0) {
        --head_.repeats;
    } else {
        frame_ = std::bit_cast<abi::InputFrame>(coming_frame_);
        frame_.size = sizeof frame_;
        resting_ = head_.size == 0;
        read_record();
    }
    pass_notes();
    return frame_;
}

void Replay::check(std::optional<uint64_t> hash) {
    if (hash == expected_) {
        last_match_ = ticks();
        return;
    }
    diverged_ = true;
    if (ticks() == 0) {
        log_.error("%s: the replay diverges in start: the game's state is not the recorded one", name_);
    } else {
        log_.error(
            "%s: the replay diverges between tick %llu and tick %llu. Either the game has changed, or it reads "
            "something other than its state and its input",
            name_, last_match_, ticks());
    }
}

void Replay::pass_notes() {
    while (head_.repeats == 0 && head_.tag != Tag::frame && head_.tag != Tag::end) {
        if (head_.tag == Tag::screen) screen_ = coming_screen_;
        if (head_.tag == Tag::check) expected_ = coming_hash_;
        if (head_.tag == Tag::parcel) keep_parcel();
        read_record();
    }
}

void Replay::keep_parcel() {
    if (coming_piece_.size() < 2 || static_cast<size_t>(coming_piece_[0]) >= recording::parcel_kinds) return;
    const std::span<const std::byte> piece = coming_piece_.subspan(1);
    std::memcpy(coming_parcels_[static_cast<size_t>(coming_piece_[0])].extend(piece.size()), piece.data(),
                piece.size());
}

void Replay::read_record() {
    if (offset_ == bytes_.size()) {
        log_.warning("%s: the recorded run did not finish; it crashed or was killed in tick %llu or soon after", name_,
                     ticks());
        // The ticks that were not written saw this same frame, and the crash may be in any of them.
        const uint64_t until_check = recording::ticks_between_checks - ticks() % recording::ticks_between_checks;
        head_ = {.repeats = static_cast<uint8_t>(resting_ ? until_check : 0)};
    } else if (!parse_record()) {
        log_.error("%s: damaged or cut short at byte %zu, so only the first %llu ticks can be played", name_, offset_,
                   ticks());
        head_ = {};
        damaged_ = true;
    }
}

bool Replay::parse_record() {
    const std::span<const std::byte> rest = bytes_.subspan(offset_);
    if (rest.size() < sizeof head_) return false;
    std::memcpy(&head_, rest.data(), sizeof head_);
    const size_t size = sizeof head_ + head_.size;
    if (rest.size() < size + sizeof checksum_) return false;
    checksum_ = recording::checksum(rest.first(size), checksum_);
    if (std::memcmp(&checksum_, &rest[size], sizeof checksum_) != 0) return false;

    const std::span<const std::byte> bytes = rest.subspan(sizeof head_, head_.size);
    Archive body(bytes);
    switch (head_.tag) {
        case Tag::origin: body.parts(origin_); break;
        case Tag::check: body.parts(coming_hash_); break;
        case Tag::parcel: coming_piece_ = bytes; break;
        case Tag::screen:
            body.parts(coming_screen_);
            if (!is_valid(coming_screen_)) return false;
            break;
        case Tag::frame:
            if (!apply_changes(bytes)) return false;
            break;
        default: break; // The end has no body, and a tag that we do not know is skipped.
    }
    if (body.failed()) return false;
    offset_ += size + sizeof checksum_;
    return true;
}

bool Replay::apply_changes(std::span<const std::byte> runs) {
    while (runs.size() >= recording::run_head_size) {
        uint16_t offset = 0;
        uint8_t length = 0;
        Archive(runs).parts(offset, length);
        runs = runs.subspan(recording::run_head_size);
        if (length > runs.size() || size_t{offset} + length > coming_frame_.size()) return false;
        std::memcpy(coming_frame_.data() + offset, runs.data(), length);
        runs = runs.subspan(length);
    }
    return runs.empty() && is_valid(std::bit_cast<abi::InputFrame>(coming_frame_));
}

} // namespace pipit::engine
