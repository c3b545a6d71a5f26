#include <algorithm>
#include <cstdlib>

#include "platform/common/link/simulated_network.hpp"
#include "platform/common/run.hpp"
#include "platform/common/watchdog.hpp"
#include "platform/sim/expectations.hpp"
#include "platform/sim/film.hpp"
#include "platform/sim/screen_text.hpp"
#include "platform/sim/script_player.hpp"

namespace pipit::platform {
namespace {

/// In a torture, for how many ticks one restored game plays beside the real one. Each runs the game's `start`, which
/// may build a whole world, so they thin out as a run goes on. A shrunk scenario is short, and so is watched closely.
uint32_t ticks_between_restores(uint64_t tick) { return static_cast<uint32_t>(clamp<uint64_t>(tick / 6, 12, 300)); }

/// Rendering a phone's screen takes as long as a hundred ticks, and runs none of the game's code.
constexpr uint64_t frames_between_renders = 240;
/// A script that repeats is after what takes hours, so it skips most frames.
constexpr uint64_t frames_between_draws = 16;

/// True if it sets something that a relaunched game must be told of again.
bool outlasts_a_kill(const Step& step) {
    using enum StepKind;
    return step.kind == pad || step.kind == tilt || step.kind == renderer || step.kind == speaker || step.kind == call;
}

} // namespace

class ScriptDirector : public Director {
public:
    explicit ScriptDirector(Run& run) : run_(run), plan_(run.plan()) {
        if (plan_.patience > 0) watchdog_.emplace(plan_.patience, run.setup_.log);
        if (std::ranges::find(plan_.script, StepKind::kill, &Step::kind) != plan_.script.end())
            run.launch_.resume = run.launch_.resume || run.setup_.headless;
        if (!run.setup_.link && plan_.replay.empty()) run.offer(lone_network_.add().api());
    }

    void start() override {
        rewind();
        expectations_.emplace(plan_.script, run_.facilities_.simulated());
        meet_game();
        if (plan_.film.empty()) return;
        Result<File> film = create_file(plan_.film);
        if (!film) return give_up(film.error());
        film_ = std::move(*film);
    }

    void meet_game() override {
        probes_ = run_.find_in_host<abi::ProbesApi>();
        if (run_.setup_.headless && !plan_.torture)
            probes_.call(&abi::ProbesApi::render_every, plan_.frames_per_render);
        expectations_->watch(run_.engine(), probes_);
        ticks_ = run_.status().ticks;
    }

    bool play(int64_t now) override {
        follow_ticks();
        if (plan_.torture && run_.logged_error()) {
            run_.failed_ = true;
            stop();
        }
        if (plan_.repeats > 0 && run_.status().over && !stopped_ && repeated_ <= plan_.repeats) {
            ++quits_;
            relaunch(now);
        }
        if (now < next_frame_) return false;
        while (!run_.in_party() && !run_.status().over && script_->due(now)) {
            if (!play_next(now, waited_.value_or(0))) break;
        }
        if (run_.setup_.heartbeat) run_.setup_.heartbeat(script_->clock());
        return now >= next_frame_;
    }

    bool play_next(int64_t now, uint64_t waited) override {
        const Step& step = script_->left().front();
        if (step.is_expectation() && !settle(step, waited)) return false;
        script_->take(now);
        perform(step, now);
        return true;
    }

    bool draw_unseen() override {
        if (!plan_.torture || run_.status().suspended) return false;
        if (plan_.repeats > 0 && script_->clock() % frames_between_draws != 0) return true;
        if (++frames_ % frames_between_renders == 0) return false;
        probes_.call(&abi::ProbesApi::draw, true);
        return true;
    }

    [[nodiscard]] int64_t wake_time() const override {
        const int64_t wake = run_.status().wake_time;
        if (run_.in_party()) return max(wake, next_frame_);
        return script_ ? max(min(wake, script_->wake_time()), next_frame_) : wake;
    }

    [[nodiscard]] bool done() const override { return script_ ? script_->left().empty() : plan_.script.empty(); }

    void finish() override {
        if (plan_.torture) {
            run_.setup_.log.info("torture: clock %llu played %llu paused %llu quits %u",
                                 static_cast<unsigned long long>(script_->clock()),
                                 static_cast<unsigned long long>(played_), static_cast<unsigned long long>(paused_),
                                 quits_);
        }
        const auto unchecked = std::ranges::find_if(script_->left(), &Step::is_expectation);
        if (plan_.verify && !stopped_ && unchecked != script_->left().end())
            run_.fail({unchecked->path + ": the run ended before this was checked"});
    }

private:
    void rewind() {
        // No game can tell a longer suspension from these, and nobody wants to watch one.
        constexpr uint32_t day = 86'400;
        script_.emplace(plan_.script, run_.game().tick_rate, run_.setup_.headless ? day : 3);
        frames_ = 0; // Each round renders the same frames, and so needs the same buffers.
    }

    void follow_ticks() {
        const uint64_t before = std::exchange(ticks_, run_.status().ticks);
        if (watchdog_) watchdog_->note_progress(ticks_);
        if (ticks_ <= before) return;
        if (waited_) {
            ++*waited_;
        } else {
            script_->pass(1);
        }
        ++played_;
        if (plan_.torture) {
            paused_ += probes_.call(&abi::ProbesApi::local)->paused;
            probes_.call(&abi::ProbesApi::verify_every, ticks_between_restores(ticks_));
        }
        expectations_->listen();
        if (film_ && played_ % FilmFrame::interval(run_.game().tick_rate) == 0) film_frame();
    }

    /// Judges an expectation. False if the script is to wait for it.
    bool settle(const Step& step, uint64_t waited) {
        const std::string problem = expectations_->problem(step);
        waited_.reset();
        if (!problem.empty() && waited < step.patience && !run_.status().suspended) {
            waited_ = waited;
            return false;
        }
        expectations_->note_checked(step);
        if (problem.empty()) return true;
        if (step.patience == 0) {
            run_.fail({step.path + ": " + problem});
            return true;
        }
        // The lines below would only fail for the same reason.
        give_up({step.path + ": after waiting for " + std::to_string(waited) + " ticks, " + problem});
        return false;
    }

    void perform(const Step& step, int64_t now) {
        if (outlasts_a_kill(step)) remember(step);
        switch (step.kind) {
            case StepKind::set_service:
            case StepKind::disk_full: return run_.facilities_.play(step);
            case StepKind::rotate: return run_.rotate(step.code);
            case StepKind::fold: return run_.fold();
            case StepKind::folder: return run_.loading()->play(step);
            case StepKind::split:
                if (!run_.model().split(step.value)) return run_.warn_of_lack("screen that splits");
                run_.Session::send({.kind = abi::EventKind::touch_cancel});
                return run_.report_screen();
            case StepKind::refresh: run_.model().set_refresh_rate(step.code); return run_.report_screen();
            case StepKind::drop_frames:
                script_->pass(step.code);
                next_frame_ = max(next_frame_, now) + script_->time_of(step.code);
                return;
            case StepKind::kill: return kill(now);
            case StepKind::speaker:
                if (SpeakerState{step.code} == SpeakerState::broken)
                    warn_of_no_sound(run_.setup_.log, "the script broke it");
                return run_.speaker().plug(SpeakerState{step.code} == SpeakerState::on);
            case StepKind::picture: run_.save_picture(step.path); return;
            case StepKind::type: return run_.facilities_.typing() ? send(step) : run_.warn_of_lack("keyboard showing");
            case StepKind::touch_down: return step.text.empty() ? send(step) : touch_text(step);
            case StepKind::idle: return;
            case StepKind::quit: return repeated_++ < plan_.repeats ? rewind() : send(step);
            default:
                if (!step.is_expectation()) send(step);
        }
    }

    void send(const Step& step) { run_.send(script_->event_for(step, run_.status(), run_.model().tool())); }

    /// The step before has waited for the text.
    void touch_text(Step step) {
        const abi::EngineStatus status = run_.status();
        const Vec2 pixel = ScreenText(probes_).find(step.text).value_or(Vec2{});
        step.x = {(pixel.x - static_cast<float>(status.view.left)) / status.pixels_per_unit};
        step.y = {(pixel.y - static_cast<float>(status.view.top)) / status.pixels_per_unit};
        send(step);
    }

    void remember(const Step& step) {
        if (std::ranges::find(lasting_, &step) != lasting_.end()) return;
        std::erase_if(lasting_, [&step](const Step* old) { return old->kind == step.kind && old->id == step.id; });
        lasting_.push_back(&step);
    }

    void kill(int64_t now) {
        if (run_.setup_.headless && repeated_ == 0) return relaunch(now);
        if (!run_.setup_.headless) // A real sound device is pulling from the engine.
            run_.setup_.log.warning("a game in a window is not killed, so it goes on; add --headless");
        run_.send({.kind = abi::EventKind::resume});
    }

    void relaunch(int64_t now) {
        run_.recording_.reset(); // It is cut short, as it would be.
        run_.close();
        if (const auto link = abi::find<abi::LinkApi>(&run_)) link.call(&abi::LinkApi::close);
        run_.facilities_.simulated().forget_game();
        run_.model().lock(Orientation::any);
        run_.keyboard_ = 0;
        // It opened before, from the same files, and without an engine nothing can be done.
        if (!run_.Session::open(run_.setup_.create_host, run_.setup_.release_host)) std::_Exit(1);
        run_.Session::start(run_.model().screen());
        meet_game();
        run_.sound_->skip_ticks(ticks_);
        for (const Step* step : lasting_) perform(*step, now);
        if (run_.players_music_) run_.send({.kind = abi::EventKind::players_music, .on = true});
    }

    void film_frame() {
        if (played_ > uint64_t{FilmFrame::most_seconds} * run_.game().tick_rate) {
            return give_up({"an animation lasts at most " + std::to_string(FilmFrame::most_seconds) +
                            " seconds; make the script shorter"});
        }
        run_.capture();
        if (const Result<> added = add_to_film(film_, plan_.film, run_.picture()); !added) give_up(added.error());
    }

    void give_up(const Error& error) {
        run_.fail(error);
        stop();
    }

    void stop() {
        stopped_ = true;
        run_.send({.kind = abi::EventKind::quit});
    }

    Run& run_;
    const RunPlan& plan_;
    link::SimulatedNetwork lone_network_; ///< So that a game which plays alone can host and search, and find nobody.
    std::optional<Watchdog> watchdog_;
    std::optional<ScriptPlayer> script_; ///< These two are there from `start` on.
    std::optional<Expectations> expectations_;
    abi::Ref<abi::ProbesApi> probes_;
    std::vector<const Step*> lasting_;
    File film_;
    uint64_t ticks_ = 0;  ///< The game's count, which a relaunch may set back.
    uint64_t played_ = 0; ///< Over all launches.
    uint64_t paused_ = 0;
    uint64_t frames_ = 0;
    uint32_t repeated_ = 0;
    uint32_t quits_ = 0;
    std::optional<uint64_t> waited_; ///< Set while an expectation has stopped the clock.
    int64_t next_frame_ = INT64_MIN; ///< Those before it are dropped.
    bool stopped_ = false;
};

} // namespace pipit::platform

[[gnu::weak]] pipit::platform::Director* pipit_new_director(pipit::platform::Run* run) {
    const pipit::platform::RunPlan& plan = run->plan();
    const bool needed = !plan.script.empty() || plan.patience > 0 || plan.torture || !plan.film.empty();
    return needed || run->in_party() ? new pipit::platform::ScriptDirector(*run) : nullptr;
}
