#include "engine/match/messages.hpp"

#include <algorithm>

#include <pipit/base/hash.hpp>
#include <pipit/base/utf8.hpp>

#include "engine/match/timeline.hpp"

namespace pipit::engine::match {
namespace {

void require(Archive& archive, bool sound) {
    if (!sound) archive.fail();
}

bool is_room(uint32_t players, uint32_t seats) { return players >= 1 && players <= seats && seats <= abi::max_players; }

} // namespace

void copy_text(std::span<char> out, std::string_view text) {
    std::ranges::fill(out, 0);
    while (!text.empty()) {
        const uint32_t character = take_character(text);
        constexpr uint32_t last_private_plane = 0x100000; // The typesetter takes these for its own marks.
        if (is_control(character) || character == not_utf8 || character >= last_private_plane) continue;
        const Utf8 letter(character);
        if (letter.size >= out.size()) return;
        std::copy_n(letter.bytes, letter.size, out.begin());
        out = out.subspan(letter.size);
    }
}

void text_state(Archive& archive, std::span<char> text) {
    char letters[UINT8_MAX];
    auto size = static_cast<uint8_t>(std::string_view(text.data()).copy(letters, sizeof letters));
    archive.parts(size);
    for (uint32_t i = 0; i < size; ++i) archive.parts(letters[i]);
    if (archive.loading() && !archive.failed()) copy_text(text, {letters, size});
}

void Advert::state(Archive& archive) {
    archive.parts(build, players, seats);
    text_state(archive, name);
    require(archive, is_room(players, seats));
}

uint32_t Whereabouts::proof_for(uint64_t ticket) const {
    return static_cast<uint32_t>(
        scramble(hash_bytes(std::as_bytes(std::span(std::string_view(address.text))), ticket)));
}

void Whereabouts::state(Archive& archive) {
    archive.parts(proofs);
    text_state(archive, address.text);
}

void Hello::state(Archive& archive) {
    archive.parts(build, ticket, controls);
    text_state(archive, name);
}

void Bye::state(Archive& archive) {
    archive.parts(cause, build);
    require(archive, cause != MatchCause::none && cause <= MatchCause::no_state);
}

void Room::state(Archive& archive) {
    archive.parts(players, seats);
    for (Name& name : names) text_state(archive, name);
    require(archive, is_room(players, seats));
}

void Start::state(Archive& archive) {
    archive.parts(room, player, epoch, input_delay, lead, ticket, first_tick, pause, seats);
    require(archive, player > 0 && player < room.players && input_delay <= abi::max_input_delay);
    require(archive, lead <= check_interval && std::ranges::max(seats) <= Seat::away);
}

} // namespace pipit::engine::match
