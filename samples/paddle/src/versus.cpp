#include "versus.hpp"

using pipit::rgb;
using pipit::Seat;

namespace {

constexpr std::string_view leave_buttons[] = {"Resume", "Leave"};
constexpr std::string_view result_buttons[] = {"Rematch", "Leave"};
constexpr std::string_view deserted_buttons[] = {"Leave"};
constexpr float patience = 60; ///< For how many seconds a guest may be away.

} // namespace

void Versus::start(pipit::Context& ctx) {
    roster_.start(ctx);
    menu_.theme = {.panel = rgb(0x141a3c), .widget = rgb(0x263468), .accent = rgb(0x4db8ff)};
}

void Versus::tick(pipit::Context& ctx, const Sounds& sounds) {
    lobby_.tick(ctx, menu_, {.seats = 2});
    roster_.tick(ctx);
    pipit::Match match(ctx);
    playing_ = match.playing();
    if (!playing_) return;
    if (match.began()) new_duel(ctx, false);
    away_time_ = roster_.seat(1) == Seat::away ? away_time_ + ctx.dt : 0;
    if (away_time_ > patience) match.remove(1);

    sounds.play_music(ctx.audio, true, !ctx.paused() && !duel_.over());
    if (ctx.paused() || duel_.over() || deserted()) tick_menus(ctx);
    if (!ctx.paused() && !deserted()) play(ctx, sounds);
}

void Versus::new_duel(pipit::Context& ctx, bool guest_starts) {
    duel_.restart(Layout::field_for(ctx.screen), guest_starts);
    players_ = {};
    hold_time_ = 0;
}

Menu Versus::menu_for(int32_t player) const {
    const char* result = duel_.ends[1 - player].score == Duel::winning_score ? "You lose" : "You win";
    if (deserted()) return {result, deserted_buttons};
    return duel_.over() ? Menu{result, result_buttons} : Menu{"Paused", leave_buttons};
}

void Versus::tick_menus(pipit::Context& ctx) {
    const bool ended = duel_.over() || deserted();
    if (ended) ctx.resume(); // a menu is a pause already
    const Menu menu = menu_for(0);
    for (int32_t n = 0; Player & player : players_) {
        const auto choice = menu.tick(ctx.input.player(n++), {ctx.screen, duel_.size}, player.selected);
        if (!choice) continue;
        if (menu.buttons[*choice] == "Leave") pipit::Match(ctx).leave();
        player.wants_rematch = ended;
        ctx.resume();
    }
    if (players_[0].wants_rematch && players_[1].wants_rematch) new_duel(ctx, duel_.top_serves);
}

void Versus::play(pipit::Context& ctx, const Sounds& sounds) {
    const Layout layout(ctx.screen, duel_.size);
    std::array<Steering, 2> steering;
    hold_time_ = pipit::max(hold_time_ - ctx.dt, 0.0f);
    for (int32_t n = 0; n < 2; ++n) {
        const pipit::Input input = ctx.input.player(n);
        steering[n] = duel_.over() ? Steering{duel_.paddle_x(n)}
                                   : players_[n].hands.steer(input, layout, duel_.paddle_x(n), ctx.dt);
        if (duel_.over()) continue;
        players_[n].selected = 0;
        if (pause_tapped(input, layout)) ctx.pause();
        if (roster_.seat(n) == Seat::away) hold_time_ = 2;
    }
    if (hold_time_ > 0) return;
    duel_.tick(ctx, steering);
    sounds.play_impacts(ctx.audio, duel_);
}

void Versus::draw(pipit::Canvas& canvas, const View& view) const {
    if (playing_) draw_match(canvas, view);
    menu_.draw(canvas);
    roster_.draw_notice(canvas, menu_.theme);
}

void Versus::draw_match(pipit::Canvas& canvas, const View& view) const {
    const int32_t me = roster_.player(canvas);
    const int32_t other = 1 - me;
    const Duel duel = duel_.seen_by(me);
    const Layout layout(roster_.screen(canvas), duel.size);
    const auto scope = canvas.scope();
    canvas.transform(layout.to_canvas);
    const bool still = canvas.paused() || hold_time_ > 0 || deserted();
    view.draw_duel(canvas, duel, still ? 1 : canvas.interpolation());
    view.draw_bar(canvas, duel, layout, roster_.name(other));

    if (canvas.paused() || duel.over() || deserted()) {
        const pipit::ShortText score("%d : %d", duel.ends[0].score, duel.ends[1].score);
        const std::string_view note = deserted()                      ? "Your rival has left"
                                      : players_[me].wants_rematch    ? "Waiting for your rival"
                                      : players_[other].wants_rematch ? "Your rival wants a rematch"
                                                                      : std::string_view(score);
        menu_for(me).draw(canvas, layout, note, players_[me].selected);
    } else if (hold_time_ > 0 && roster_.seat(other) == Seat::present) {
        canvas.text("Get ready",
                    {.at = duel.size * pipit::Vec2{0.5f, 0.68f}, .size = 28, .anchor = pipit::Anchor::center});
    } else if (hold_time_ == 0 && duel.serve_time > 0 && !duel.top_serves) {
        draw_serve_hint(canvas, layout);
    }
}

void Versus::expose(pipit::ExposedValues& values) const {
    values("versus", playing_);
    values("host_score", duel_.ends[0].score);
    values("guest_score", duel_.ends[1].score);
    values("guest_paddle", duel_.paddle_x(1));
}
