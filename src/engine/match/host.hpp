#pragma once

#include "engine/match/side.hpp"

namespace pipit::engine::match {

/// Keeps a room and its match. Guests talk only to the host, which passes their input on, and makes it up for those who
/// are away. So all agree on every tick's input, whoever is cut off.
class Host final : public Side {
public:
    Host(Stage& stage, Link link, Buffer<MatchOrder>& orders, const MatchOrder& order);

    void take(const abi::LinkEvent& event) override;
    void obey(const MatchOrder& order) override;
    void say_goodbye() override { dismiss_all(MatchCause::host_left); }

private:
    struct Player {
        Seat seat = Seat::empty;
        abi::Peer peer = abi::Peer::none;
        uint32_t controls = 0;
        uint64_t ticket = 0;
        uint64_t due = 0;     ///< When its first input after a start is late.
        bool returns = false; ///< It is to be sent a start.
        uint8_t epoch = 0;
        std::unique_ptr<Channel> channel; ///< While it is present in a match.
    };
    /// One who has connected, and has yet to say hello.
    struct Stranger {
        abi::Peer peer = abi::Peer::none;
        uint64_t since = 0;
    };

    void keep_time() override;
    void check() override;
    [[nodiscard]] bool wants_confirmed_state() const override;
    void use_confirmed_state() override;
    void speak() override;

    [[nodiscard]] uint32_t player_at(abi::Peer peer) const;
    [[nodiscard]] bool hear(abi::Peer peer, abi::Delivery delivery, std::span<const std::byte> bytes);
    [[nodiscard]] bool greet(abi::Peer peer, std::span<const std::byte> bytes);
    void give_evidence(uint32_t player, uint64_t tick);
    /// Tells the guests, the game and those who search who is in the room.
    void announce();
    /// Tells the game what others can type. It changes when the player turns on Wi-Fi or a hotspot.
    void show_address();
    /// In a match, lets those who are away find the host.
    void call_absentees();
    /// Answers searches for `number` with `out_`, unless that is empty.
    bool advertise(uint32_t number);
    void start();
    [[nodiscard]] Start start_for(uint32_t player) const;
    void bench(uint32_t player);
    /// Takes a player out for good, and tells them why.
    void dismiss(uint32_t player, MatchCause cause);
    void dismiss_all(MatchCause cause);
    void turn_away(abi::Peer peer, MatchCause cause);
    void end(MatchCause cause);
    void stir();

    Room room_;
    uint8_t input_delay_;
    Player players_[abi::max_players]; ///< The host is the first.
    Stranger strangers_[abi::max_guests];
    uint64_t progress_ = 0;        ///< The timeline's `complete`,
    uint64_t progress_time_ = 0;   ///< and when that last moved.
    Buffer<std::byte> checked_[4]; ///< Snapshots at the last checks, for a guest that finds a desync.
    recording::Packer packer_;
    uint64_t secret_[2]{};
};

/// What a search for this game looks for.
[[nodiscard]] uint32_t game_number(const formats::Settings& settings);
/// What a guest who has lost its host looks for.
[[nodiscard]] inline uint32_t match_number(const formats::Settings& settings) { return ~game_number(settings); }

} // namespace pipit::engine::match
