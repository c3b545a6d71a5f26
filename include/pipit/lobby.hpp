#pragma once

// Ready-made screens for matches. docs/lobby.md is the guide.

#include <pipit/match.hpp>
#include <pipit/strings.hpp>
#include <pipit/ui.hpp>

namespace pipit {

/// Who is in a match, for `draw`, which has no `Match` to ask. List it in `Game::state`.
class Roster {
public:
    /// Call it in `start`.
    void start(Context& ctx);
    /// Call it in every tick.
    void tick(Context& ctx);

    /// The name that a player gave, or else "Player 2" and the like. Outside a match it is empty.
    [[nodiscard]] std::string_view name(int32_t player) const;
    /// As `Match::seat` gave it in the last tick. Outside a match, all are empty.
    [[nodiscard]] Seat seat(int32_t player) const;
    /// The player who holds this device; 0 outside a match.
    [[nodiscard]] int32_t player(const Canvas& canvas) const { return view_.player(canvas); }
    /// The canvas's screen, but in a match with the host's safe area, which is the one that ticks see. Draw by it
    /// whatever a tick tests touches against.
    [[nodiscard]] Screen screen(const Canvas& canvas) const;

    /// Says for whom the match is waiting, or else who is away, if anyone. It goes over all layers. Call it with no
    /// transform.
    void draw_notice(Canvas& canvas, const Theme& theme = {}) const;

    void state(Archive& archive) { archive.parts(names_, seats_, safe_area_); }

private:
    std::string names_[abi::max_players];
    Seat seats_[abi::max_players]{};
    Rect safe_area_;
    MatchView view_;
    Strings tr_;
};

struct LobbyOptions {
    int32_t seats = RoomOptions{}.seats;
    int32_t input_delay = RoomOptions{}.input_delay;
};

/// The pages on which players find each other. List it in `Game::state`.
///
///     if (page.button("Versus")) menu.open("lobby");
///     lobby.tick(ctx, menu, {.seats = 2});
///     if (Match(ctx).began()) new_round();
class Lobby {
public:
    /// Call it in every tick. It gives `menu` the page "lobby", and closes it in the first tick of a match.
    void tick(Context& ctx, Menu& menu, const LobbyOptions& options = {});

    void state(Archive& archive) { archive.parts(name_, address_, open_, refusal_, details_); }

private:
    class Pages;

    std::string name_;
    std::string address_; ///< As it was typed.
    bool open_ = false;
    MatchCause refusal_ = MatchCause::none;
    std::string details_; ///< Of the refusal.
};

} // namespace pipit
