#include "platform/common/run.hpp"

#include <algorithm>

#include "base/optional_parts.hpp"
#include "platform/common/link/evidence.hpp"
#include "platform/common/uplink.hpp"

namespace pipit::platform {

using abi::EngineApi;

std::unique_ptr<Run> Run::open(RunPlan plan, const Setup& setup) {
    std::unique_ptr<Run> run(new Run(std::move(plan), setup));
    const RunPlan& planned = run->plan_;
    if (setup.pack.empty() && !run->load(planned.pack, run->pack_)) return nullptr;
    if (!planned.replay.empty() && !run->load(planned.replay, run->replay_)) return nullptr;
    run->launch_ = launch_of(planned);
    run->launch_.pack = setup.pack.empty() ? abi::array_of(run->pack_) : abi::array_of(setup.pack);
    run->launch_.replay = abi::array_of(run->replay_);
    run->launch_.resume = run->packaged();
    if (setup.headless && planned.renderer.empty()) run->launch_.renderer = "soft";
    const ReportPlan& report = planned.report;
    const bool with_player = !setup.headless && planned.replay.empty();
    if (run->packaged()) run->crashes_.join(*run, {.with_player = with_player});
    if (!report.folder.empty() && setup.catches_crashes)
        run->crashes_.join(*run, {report.folder.c_str(), nullptr, report.number, report.patience, with_player});
    if (with_matches && !report.folder.empty()) run->offer(link::evidence_in(run->plan_.report.folder));
    run->director_.reset(pipit_new_director(run.get()));
    if (!run->Session::open(setup.create_host, setup.release_host)) return nullptr;

    run->model_.emplace(planned.device ? *planned.device : plain_device(run->game()), run->game());
    run->facilities_.open(run->model_->device(), run->game());
    if (setup.headless) run->sound_.emplace(run->speaker(), run->game().tick_rate);
    if (run->sound_ && !planned.audio.empty()) {
        if (const Result<> created = run->sound_->capture_to(planned.audio); !created) {
            run->fail(created.error());
            return nullptr;
        }
    }
    return run;
}

Run::Run(RunPlan plan, const Setup& setup)
    : Session({}, setup.log),
      plan_(std::move(plan)),
      setup_(setup),
      executor_(plan_.threads),
      facilities_(plan_, setup.headless ? nullptr : setup.disk, log()),
      loading_(pipit_new_run_loading(this, setup.headless, setup.folder, setup.cache)) {
    static constexpr abi::AudioFocusApi focus{.claim = abi::thunk<&Run::claim_sound>};
    offer(abi::AudioFocusApi::id, {&focus, this});
    offer(executor_.api());
    offer(setup.link);
    facilities_.offer_to(*this);
    if (setup.uplink && !setup.headless && plan_.script.empty() && plan_.replay.empty())
        setup.uplink->offer_to(*this, packaged());
}

void Run::start() {
    // Only now, so that a run that cannot start leaves an older recording alone.
    Result<File> file = plan_.record.empty() ? File() : create_file(plan_.record);
    if (file) recording_ = std::move(*file);
    const abi::Screen screen = model_->screen();
    facilities_.start();
    Session::start(screen);
    if (plan_.from > 0) snapshots().call(&abi::SnapshotsApi::seek, min(plan_.from, tick_limit()));
    if (sound_) sound_->skip_ticks(status().ticks);
    if (director_) director_->start();
    if (file) return;
    fail(file.error());
    send({.kind = abi::EventKind::quit});
}

void Run::send(const abi::Event& event) {
    if (const char* part = model_->lacks(event)) return warn_of_lack(part);
    if (event.kind == abi::EventKind::players_music) players_music_ = event.on != 0;
    Session::send(event);
}

void Run::report_screen() { send({.kind = abi::EventKind::screen, .screen = model_->screen()}); }

void Run::rotate(uint32_t turns) {
    if (!model_->rotate(turns)) return warn_of_lack("screen that turns");
    report_screen();
}

void Run::fold() {
    if (!model_->fold()) return warn_of_lack("second screen");
    Session::send({.kind = abi::EventKind::touch_cancel});
    report_screen();
}

bool Run::save_picture(const std::string& path) {
    capture();
    const Result<> saved = picture_.save_png(path);
    if (!saved) fail(saved.error());
    return static_cast<bool>(saved);
}

bool Run::frame(int64_t now) {
    if (sound_) sound_->pass_time(now, status().suspended);
    // A frame may hold several ticks, and each step is played between the right two.
    for (;;) {
        if (director_ && !director_->play(now)) return false;
        const uint64_t ticks = status().ticks;
        advance(now, ticks);
        if (status().ticks == ticks) break;
    }
    if (director_ && director_->draw_unseen()) return false;
    return draws_to_window ? draw_to_window() : draw(picture_.fit(status().screen));
}

int64_t Run::wake_time() const { return director_ ? director_->wake_time() : status().wake_time; }

bool Run::over() const {
    const abi::EngineStatus now = status();
    return now.over || now.ticks >= tick_limit() || (setup_.headless && wake_time() == abi::EngineStatus::never);
}

Outcome Run::finish() {
    Session::finish();
    if (director_) director_->finish();
    if (const Result<> saved = sound_ ? sound_->finish() : Result<>(); !saved) fail(saved.error());
    if (plan_.screenshot.empty()) {
        capture();
    } else {
        save_picture(plan_.screenshot);
    }
    return {final_line(*this, picture_), failed_ || status().failed || (plan_.verify && logged_error())};
}

Outcome Run::simulate() {
    start();
    if (!plan_.replay.empty() && plan_.audio.empty() && plan_.script.empty()) { // Nobody sees or hears its ticks.
        snapshots().call(&abi::SnapshotsApi::run, tick_limit() - min(tick_limit(), status().ticks));
        return finish();
    }
    frame(0);
    while (!over()) frame(wake_time());
    return finish();
}

void Run::record(std::span<const std::byte> bytes) {
    if (!recording_) return;
    if (const Result<> written = append(recording_, plan_.record, bytes); !written) {
        fail(written.error());
        recording_.reset();
    }
}

bool Run::load(const std::string& path, Buffer<std::byte>& bytes) {
    Result<Buffer<std::byte>> read = read_file(path);
    if (!read) {
        fail(read.error());
        return false;
    }
    bytes = std::move(*read);
    return true;
}

void Run::advance(int64_t now, uint64_t ticks) {
    // A simulated device pulls after every tick, so that what it hears does not depend on the screen's rate.
    Session::advance(now, min(tick_limit(), sound_ || director_ ? ticks + 1 : UINT64_MAX));
    if (sound_) sound_->play_ticks(status().ticks);
    if (model_->lock(facilities_.orientation_lock())) report_screen();
    // A phone's keyboard takes about two fifths of its screen.
    const bool covered = facilities_.typing() && (model_->device().controls & abi::has_keyboard) == 0;
    const float keyboard = covered ? 0.4f * static_cast<float>(model_->screen().height) : 0;
    if (std::exchange(keyboard_, keyboard) != keyboard) send({.kind = abi::EventKind::keyboard, .value = keyboard});
    if (std::exchange(stop_players_music_, false)) send({.kind = abi::EventKind::players_music, .on = false});
}

void Run::capture() { engine().call(&EngineApi::capture, &picture_.fit(status().screen)); }

void Run::fail(const Error& error) {
    failed_ = true;
    setup_.log.error("%s", error.message.c_str());
}

void Run::warn_of_lack(const char* part) {
    if (std::ranges::find(lacks_, part) != lacks_.end()) return;
    lacks_.emplace_back(part);
    setup_.log.warning("%s has no %s, so that input is left out", model_->device().name.c_str(), part);
}

uint64_t Run::tick_limit() const {
    const bool by_default = setup_.headless && plan_.replay.empty() && (!director_ || director_->done());
    return plan_.ticks.value_or(by_default ? RunPlan::default_ticks : UINT64_MAX);
}

} // namespace pipit::platform
