#pragma once

// Two to four devices in one match, with no network code in the game. docs/multiplayer.md is the guide.

#include <pipit/abi/match.hpp>
#include <pipit/context.hpp>

namespace pipit {

class Canvas;

/// The room that `Match::host` opens.
struct RoomOptions {
    std::string_view name;   ///< The host's, which others see in their listings.
    int32_t seats = 4;       ///< From 2 to 4, with the host's.
    int32_t input_delay = 2; ///< From 0 to 8 ticks. More makes corrections smaller, and the controls slower.
};

/// A room that a search has found. Its text lasts for this tick.
struct Listing {
    std::string_view name;    ///< Its host's.
    std::string_view address; ///< For `Match::join`.
    int32_t players = 0;
    int32_t seats = 0;
    bool same_build = false; ///< If not, joining is refused.
};

/// Hosts, finds, joins and ends a match. Make one of these in each tick that needs it. A request takes effect after
/// this tick, and does nothing in a phase that it does not name. Text lasts for this tick.
///
/// Until the match starts, each device runs a game of its own. Then the host's state replaces each guest's, and every
/// device runs the same ticks: `ctx.input.player(n)` is seat n's input, the host has seat 0, and `ctx.screen`,
/// `ctx.device` and `ctx.saves` are the host's. A tick cannot tell which device it is on; only `draw` can, through
/// `MatchView`. Afterwards the host's game goes on, and each guest's is put back as it was in the room.
class Match {
public:
    explicit Match(Context& ctx);

    /// False where there is no link to other devices, as in a browser.
    [[nodiscard]] bool available() const;
    [[nodiscard]] MatchPhase phase() const;
    /// True in the phase `playing`.
    [[nodiscard]] bool playing() const;
    /// Why the phase went back to `idle`. It stays until the next `host`, `search`, `join` or `leave`.
    [[nodiscard]] MatchCause cause() const;
    /// The same as an English sentence. For another build, it names both.
    [[nodiscard]] std::string_view explanation() const;

    // Finding each other. The first three work in any phase but `playing`, and give up what was going on.

    /// Opens a room.
    void host(const RoomOptions& options = {});
    /// Looks for rooms on the local network, until the next request.
    void search();
    /// Asks for a seat at a listing's address, or a typed one such as "192.168.1.20". `name` is this player's.
    void join(std::string_view address, std::string_view name = {});
    /// How many rooms the search knows of now.
    [[nodiscard]] int32_t listing_count() const;
    /// One of them, oldest first. Other numbers give an empty one.
    [[nodiscard]] Listing listing(int32_t index) const;

    // The room

    /// How many players are in the room, the host included. In a match, how many it began with.
    [[nodiscard]] int32_t player_count() const;
    /// How many the room can hold.
    [[nodiscard]] int32_t seat_count() const;
    /// The name that a player gave, which may be empty.
    [[nodiscard]] std::string_view name(int32_t player) const;
    /// While hosting, what others can type to join. Empty with no network, and up to a second behind a change.
    [[nodiscard]] std::string_view address() const;
    /// While hosting two or more players, starts the match from the state that this tick leaves.
    void start();

    // The match

    /// True in the first tick of a match, which is where to set up a round.
    [[nodiscard]] bool began() const;
    /// Who is behind a player's number in this tick. Outside a match, all are empty.
    [[nodiscard]] Seat seat(int32_t player) const;
    /// Stops searching or joining, or leaves or closes the room. In a match it ends it for all, since all run this
    /// tick.
    void leave();
    /// Takes one player out of the match, or out of the room that is being hosted. For the host, it is `leave`.
    void remove(int32_t player);

private:
    void send(const abi::MatchRequest& request);

    abi::Ref<abi::MatchApi> api_;
    const abi::MatchNews* news_;
    uint64_t tick_;
    Seat seats_[abi::max_players];
};

/// What only `draw` may know of a match. Make one in `start` and keep it, but do not list it in `state`. Each function
/// asks for the canvas so that a tick cannot call it.
class MatchView {
public:
    MatchView() = default;
    explicit MatchView(Context& ctx);

    /// The player who holds this device; 0 outside a match.
    [[nodiscard]] int32_t player(const Canvas& canvas) const;
    /// True while the game stands still, because somebody's input is late.
    [[nodiscard]] bool waiting(const Canvas& canvas) const;
    /// True if it is that player's. A guest who is cut off waits for the host.
    [[nodiscard]] bool waiting_for(const Canvas& canvas, int32_t player) const;
    /// How many of the ticks that are shown rest on a guess. It grows with the network's delay.
    [[nodiscard]] int32_t predicted_ticks(const Canvas& canvas) const;

private:
    [[nodiscard]] abi::MatchHere here() const;

    abi::Ref<abi::MatchApi> api_;
};

/// While this lasts, a player changes places with player 0 in `ctx.input`. `TouchControls`, `Drag` and whatever else
/// serves player 0 then serves them, though a `Menu` is always shared:
///
///     for (int32_t n = 0; n < 2; ++n) {
///         const AsPlayer as(ctx, n);
///         controls[n].tick(ctx, {Stick{}});
///         cars[n].steer(ctx.input.direction());
///     }
///
/// What those add to the input stays with that player. A number that is not from 0 to 3 changes nothing.
class AsPlayer {
public:
    AsPlayer(Context& ctx, int32_t player) : players_(&ctx.amend_input()), player_(static_cast<uint32_t>(player)) {
        change_places();
    }
    AsPlayer(const AsPlayer&) = delete;
    AsPlayer& operator=(const AsPlayer&) = delete;
    ~AsPlayer() { change_places(); }

private:
    void change_places() {
        if (player_ > 0 && player_ < abi::max_players) std::swap(players_[0], players_[player_]);
    }

    abi::PlayerInput* players_;
    uint32_t player_;
};

} // namespace pipit
