#include "platform/sim/party.hpp"

#include <algorithm>

#include <pipit/base/format.hpp>

#include "platform/egl/headless_gl.hpp"
#include "platform/sim/collage.hpp"

namespace pipit::platform {
namespace {

constexpr int64_t second = 1'000'000'000;
constexpr int64_t millisecond = second / 1000;

// The sides of a partition.
constexpr uint32_t connected = 0;
constexpr uint32_t apart = 1;
constexpr uint32_t nowhere = 2;

} // namespace

struct Party::Side {
    /// Says whose a line is.
    void write_log(LogLevel level, const char* line) const {
        const auto write = level == LogLevel::error     ? &Log::error
                           : level == LogLevel::warning ? &Log::warning
                                                        : &Log::info;
        (log.*write)("player %u: %s", number, line);
    }

    uint32_t number;
    Log log;
    link::Endpoint& endpoint;
    HeadlessGl gl;
    std::unique_ptr<Run> run;
};

std::unique_ptr<Party> Party::open(RunPlan plan, const Run::Setup& setup) {
    std::unique_ptr<Party> party(new Party(std::move(plan), setup));
    for (uint32_t player = 0; player < party->plan_.players.size(); ++player) {
        Side& side = *party->sides_.emplace_back(new Side{player + 1, setup.log, party->network_.add(), HeadlessGl()});
        // Storage is temporary, since the sides would otherwise write over each other's.
        side.run = Run::open(party->plan_for(player), {.create_host = setup.create_host,
                                                       .release_host = setup.release_host,
                                                       .log = Log(abi::thunk<&Side::write_log>, &side),
                                                       .headless = setup.headless,
                                                       .link = side.endpoint.api(),
                                                       .in_party = true,
                                                       .catches_crashes = player == 0});
        if (!side.run) return nullptr;
        side.run->offer(side.gl.api());
    }
    party->tick_rate_ = party->side(0).game().tick_rate;
    return party;
}

Party::Party(RunPlan plan, const Run::Setup& setup)
    : plan_(std::move(plan)), setup_(setup), network_(plan_.seed), steps_(plan_.script) {
    if (plan_.patience > 0) watchdog_.emplace(plan_.patience, setup.log);
}

Party::~Party() = default;

RunPlan Party::plan_for(size_t player) const {
    RunPlan plan = plan_;
    std::erase_if(plan.script, [player](const Step& step) { return step.player != player; });
    if (plan_.players[player]) plan.device = plan_.players[player];
    plan.players.clear();
    plan.seed += player;
    plan.ticks = UINT64_MAX;
    plan.patience = 0;
    plan.screenshot.clear();
    if (plan.renderer.empty()) plan.renderer = "soft";
    if (player > 0) plan.record = plan.audio = plan.film = {};
    return plan;
}

Run& Party::side(size_t player) { return *sides_[player]->run; }

bool Party::cut_off(size_t player) const { return sides_[player]->endpoint.side != connected; }

void Party::cut_off(size_t player, bool cut) { sides_[player]->endpoint.side = cut ? apart : connected; }

void Party::start(int64_t now) {
    began_ = now;
    network_.advance(now);
    for (const auto& side : sides_) side->run->start();
    play_steps(now);
    for (const auto& side : sides_) side->run->frame(now);
}

uint32_t Party::frame(int64_t now) {
    network_.advance(now);
    // Time in which this program stood still, as under a debugger, is not the script's.
    began_ += max<int64_t>(now - time_of_next_tick() - second / 10, 0);
    while (now >= time_of_next_tick() && !over()) {
        ++ticks_;
        ++(waited_ ? *waited_ : clock_);
        play_steps(now);
    }
    uint32_t drawn = 0;
    for (size_t player = 0; player < size() && !over(); ++player) {
        if (now >= side(player).wake_time() && side(player).frame(now)) drawn |= 1u << player;
    }
    if (watchdog_) watchdog_->note_progress(ticks_);
    if (setup_.heartbeat) setup_.heartbeat(clock_);
    return drawn;
}

void Party::play_steps(int64_t now) {
    for (; !steps_.empty() && steps_.front().tick <= clock_ && !over(); steps_ = steps_.subspan(1)) {
        if (play(steps_.front(), now)) {
            waited_.reset();
            continue;
        }
        waited_ = waited_.value_or(0);
        return;
    }
}

bool Party::play(const Step& step, int64_t now) {
    if (step.player < size()) {
        Side& side = *sides_[step.player];
        // A process that is killed says no goodbye.
        const uint32_t before = side.endpoint.side;
        if (step.kind == StepKind::kill) side.endpoint.side = nowhere;
        const bool played = side.run->director()->play_next(now, waited_.value_or(0));
        side.endpoint.side = before;
        return played;
    }
    switch (step.kind) {
        case StepKind::link:
            network_.conditions = {
                .delay = step.id * millisecond, .jitter = step.code * millisecond, .loss = step.value};
            break;
        case StepKind::partition:
            for (size_t player = 0; player < size(); ++player) cut_off(player, (step.code >> player & 1) != 0);
            break;
        case StepKind::picture: save_picture(step.path); break;
        default: break;
    }
    return true;
}

int64_t Party::time_of_next_tick() const {
    // It is a little after the games' own, so that rounding does not decide which comes first.
    return began_ + static_cast<int64_t>((ticks_ + 1) * second / tick_rate_) + second / 8 / tick_rate_;
}

int64_t Party::wake_time() const {
    int64_t wake = time_of_next_tick();
    for (const auto& side : sides_) wake = min(wake, side->run->wake_time());
    return wake;
}

bool Party::over() const {
    const bool by_default = setup_.headless && steps_.empty();
    return ticks_ >= plan_.ticks.value_or(by_default ? RunPlan::default_ticks : UINT64_MAX) ||
           std::ranges::any_of(sides_, [](const auto& side) { return side->run->status().over; });
}

Outcome Party::finish() {
    if (!plan_.screenshot.empty()) save_picture(plan_.screenshot);
    Outcome first = side(0).finish();
    std::string lines;
    for (uint32_t player = 1; player < size(); ++player) {
        const Outcome outcome = side(player).finish();
        lines += format("player %u: %s\n", player + 1, outcome.line.c_str());
        failed_ = failed_ || outcome.failed;
    }
    return {lines + first.line, failed_ || first.failed};
}

Outcome Party::simulate() {
    start(0);
    while (!over()) frame(wake_time());
    return finish();
}

void Party::save_picture(const std::string& path) {
    std::vector<const Picture*> pictures;
    for (const auto& side : sides_) {
        side->run->capture();
        pictures.push_back(&side->run->picture());
    }
    const Result<> saved = collage_of(pictures).save_png(path);
    if (saved) return;
    failed_ = true;
    setup_.log.error("%s", saved.error().message.c_str());
}

int report(const Outcome& outcome) {
    std::puts(outcome.line.c_str());
    return outcome.failed ? 1 : 0;
}

int simulate_party(const RunPlan& plan, const Run::Setup& setup) {
    const std::unique_ptr<Party> party = Party::open(plan, setup);
    return party ? report(party->simulate()) : 1;
}

} // namespace pipit::platform
