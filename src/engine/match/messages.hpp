#pragma once

// What a host and its guests say to each other. A message is a `Kind` and then one of these, as `Archive` writes it.

#include <pipit/abi/link.hpp>
#include <pipit/abi/match.hpp>

#include "engine/game/snapshot.hpp"

namespace pipit::engine::match {

enum class Kind : uint8_t {
    hello,    ///< A guest asks for a seat, or for its old one back.
    bye,      ///< The host turns a guest away, or is done with it.
    room,     ///< Who is in the room.
    start,    ///< A packed snapshot follows it.
    benched,  ///< The host has stopped waiting for this guest, which may say hello again. It has no body.
    desync,   ///< A guest's hash differs.
    evidence, ///< The host's answer: only its packed snapshot at that tick.
    inputs,   ///< A `Channel`'s packet. It is the only kind that may be unreliable.
};

using Name = char[abi::max_player_name + 1];

/// Copies the whole characters that fit, leaving out controls, the typesetter's marks and whatever is not UTF-8.
void copy_text(std::span<char> out, std::string_view text);
/// Saves or loads text that ends with a zero. What is loaded passes through `copy_text`.
void text_state(Archive& archive, std::span<char> text);

/// What a search shows of a room.
struct Advert {
    Build build;
    uint8_t players = 0;
    uint8_t seats = 0;
    Name name{};

    void state(Archive& archive);
};

/// What a match advertises while a guest is away, since the host's own address may have changed.
struct Whereabouts {
    abi::LinkAddress address;
    uint32_t proofs[abi::max_players]{}; ///< So that no stranger can draw a guest, and its ticket, elsewhere.

    [[nodiscard]] uint32_t proof_for(uint64_t ticket) const;
    void state(Archive& archive);
};

/// This and `Bye` must start as they do in every version, so that different builds can refuse each other by name.
struct Hello {
    static constexpr Kind kind = Kind::hello;
    Build build;
    uint64_t ticket = 0;   ///< From `Start`, to come back with.
    uint32_t controls = 0; ///< `abi::Controls` bits.
    Name name{};

    void state(Archive& archive);
};

struct Bye {
    static constexpr Kind kind = Kind::bye;
    MatchCause cause = MatchCause::none;
    Build build;

    void state(Archive& archive);
};

struct Room {
    static constexpr Kind kind = Kind::room;
    uint8_t players = 0;
    uint8_t seats = 0;
    Name names[abi::max_players]{};

    void state(Archive& archive);
};

/// The pause, which in a match follows from all players' input.
struct Pause {
    bool paused = false;
    bool buttons_kept = false; ///< Back and Menu do not change it in the next tick.

    void state(Archive& archive) { archive.parts(paused, buttons_kept); }
};

struct Start {
    static constexpr Kind kind = Kind::start;
    Room room;
    uint8_t player = 0;
    uint8_t epoch = 0; ///< Tells this start's packets from those of the one before.
    uint8_t input_delay = 0;
    uint8_t lead = 0; ///< For so many ticks after the snapshot's, the player is still away.
    uint64_t ticket = 0;
    uint64_t first_tick = 0; ///< Of the match.
    Pause pause;
    Seat seats[abi::max_players]{};

    void state(Archive& archive);
};

struct Desync {
    static constexpr Kind kind = Kind::desync;
    uint64_t tick = 0;

    void state(Archive& archive) { archive.parts(tick); }
};

/// Takes a message off the front of `bytes`. False if it is cut short, or a value is out of range.
template <class Message>
[[nodiscard]] bool read(std::span<const std::byte>& bytes, Message& message) {
    Archive archive(bytes);
    archive.parts(message);
    if (archive.failed()) return false;
    // `Archive` does not tell how far it has read, but a message that was not cleaned is written as it came.
    Buffer<std::byte> again;
    Archive(again).parts(message);
    if (!same_bytes(again, bytes.first(min(again.size(), bytes.size())))) return false;
    bytes = bytes.subspan(again.size());
    return true;
}

} // namespace pipit::engine::match
