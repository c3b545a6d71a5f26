#pragma once

// Scripts for several players, played in this process on a game that is little more than a lobby.

#include <pipit/exposed_values.hpp>
#include <pipit/lobby.hpp>

#include "commands/launch.hpp"
#include "engine/rig.hpp"
#include "platform/sim/party.hpp"
#include "support/small_pack.hpp"

namespace pipit::test {

struct Foyer : Game {
    Menu menu;
    Lobby lobby;
    Roster roster;
    MatchPhase phase = MatchPhase::idle;
    int32_t launches = 0;
    int32_t wakes = 0;
    int32_t presses[abi::max_players]{};
    float width = 0;

    void start(Context& ctx) override {
        roster.start(ctx);
        menu.open("lobby");
        launches = ctx.saves.get("launches", 0) + 1;
        ctx.saves.set("launches", launches);
    }
    void tick(Context& ctx) override {
        Match match(ctx);
        if (match.playing() && ctx.input.pressed(Key::r)) { // For a rematch.
            match.leave();
            menu.open("lobby");
        }
        if (match.playing() && ctx.input.pressed(Key::l)) menu.open("lobby");
        lobby.tick(ctx, menu, {.seats = 3});
        menu.music_question(ctx);
        roster.tick(ctx);
        phase = match.phase();
        wakes += ctx.woke();
        width = ctx.screen.size.x;
        for (int32_t n = 0; int32_t& count : presses) count += ctx.input.player(n++).pressed(Button::a);
        if (match.playing() && ctx.input.pressed(Button::b)) match.leave();
    }
    void draw(Canvas& canvas) const override {
        canvas.clear(rgb(0x203850));
        if (phase == MatchPhase::playing)
            canvas.text(Phrase("I am {0}", {roster.name(roster.player(canvas))}), {.at = {20, 200}});
        menu.draw(canvas);
        roster.draw_notice(canvas);
    }
    void draw_paused(Canvas&) const override {}
    void state(Archive& archive) override { archive(menu, lobby, roster, phase, launches, wakes, presses, width); }
    void expose(ExposedValues& values) const override {
        values("playing", phase == MatchPhase::playing);
        values("idle", phase == MatchPhase::idle);
        values("launches", launches);
        values("wakes", wakes);
        values("first", presses[0]);
        values("second", presses[1]);
        values("width", width);
    }
};

class PartyRig : public testing::Test, protected Rig {
protected:
    /// Player 1 hosts, and player 2 is in the room.
    static constexpr char in_room[] =
        "tap \"Host\"\nplayer 2 tap \"10.0.0.1 (1 of 3)\"\nwait until text \"Player 2\"\n";
    static constexpr char start_match[] = "tap \"Start\"\nplayer 2 wait until playing == true\n";

    PartyRig() { settings.id = "games.pipit.foyer"; }

    /// Makes `plan` play a script. Its pictures go to `path("NAME.png")`.
    void read(const std::string& script) {
        write_bytes(path("game.pack"), small_pack(settings, assets));
        plan = tools::plan_for(tools::parse_script(script, "a.script", 60), 0,
                               [this](const std::string& name) { return path((name + ".png").c_str()); });
        plan.pack = path("game.pack");
        plan.threads = 1;
        plan.verify = true;
        log.clear();
    }
    [[nodiscard]] platform::Run::Setup setup() {
        const Log::Sink keep = [](void* self, LogLevel, const char* line) {
            static_cast<std::string*>(self)->append(line).append("\n");
        };
        return {&create_host<Foyer>, &pipit_host_release, Log(keep, &log)};
    }
    platform::Outcome finish() {
        return plan.players.empty() ? simulate<Foyer>() : platform::Party::open(plan, setup())->simulate();
    }
    /// The log of a run that fails, or nothing.
    std::string play(const std::string& script) {
        read(script);
        return finish().failed ? log : "";
    }
};

} // namespace pipit::test
