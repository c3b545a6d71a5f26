#include "platform/common/run.hpp"

#include <algorithm>

#include <pipit/abi/gl.hpp>
#include <pipit/base/format.hpp>

namespace pipit::platform {

using abi::EngineApi;

std::unique_ptr<Run> Run::open(RunPlan plan, const Setup& setup) {
    std::unique_ptr<Run> run(new Run(std::move(plan), setup));
    const RunPlan& planned = run->plan_;
    if (setup.pack.empty() && !run->load(planned.pack, run->pack_)) return nullptr;
    if (!planned.replay.empty() && !run->load(planned.replay, run->replay_)) return nullptr;
    if (planned.patience > 0) run->watchdog_.emplace(planned.patience, setup.log);
    run->host_.reset(setup.create_host(run.get()));
    if (!run->host_) return nullptr;

    run->engine_ = abi::find<EngineApi>(run->host_.get());
    run->engine_.call(&EngineApi::describe, &run->game_);
    run->model_.emplace(planned.device ? *planned.device : plain_device(run->game_), run->game_);
    run->script_.emplace(planned.script, run->game_.tick_rate);
    run->facilities_.open(run->model_->device(), run->game_);
    run->speaker_.emplace(abi::find<abi::MixerApi>(run->host_.get()));
    if (setup.headless) run->sound_.emplace(*run->speaker_, run->game_.tick_rate);
    if (run->sound_ && !planned.audio.empty()) {
        if (const Result<> created = run->sound_->capture_to(planned.audio); !created) {
            run->fail(created.error());
            return nullptr;
        }
    }
    return run;
}

Run::Run(RunPlan plan, const Setup& setup)
    : Module{&find_interface},
      plan_(std::move(plan)),
      setup_(setup),
      executor_(plan_.threads),
      facilities_(plan_, setup.headless ? nullptr : setup.disk, Log(abi::thunk<&Run::write_log>, this)),
      host_(nullptr, setup.release_host) {}

abi::EngineStatus Run::status() const {
    abi::EngineStatus status;
    engine_.call(&EngineApi::status, &status);
    return status;
}

void Run::start() {
    // Only now, so that a run that cannot start leaves an older recording alone.
    Result<File> file = plan_.record.empty() ? File() : create_file(plan_.record);
    if (file) recording_ = std::move(*file);
    const abi::Screen screen = model_->screen();
    facilities_.start();
    engine_.call(&EngineApi::start, &screen);
    if (file) return;
    fail(file.error());
    send({.kind = abi::EventKind::quit});
}

void Run::send(const abi::Event& event) {
    if (const char* part = model_->lacks(event)) return warn_of_lack(part);
    engine_.call(&EngineApi::event, &event);
}

void Run::report_screen() { send({.kind = abi::EventKind::screen, .screen = model_->screen()}); }

void Run::rotate(uint32_t turns) {
    if (!model_->rotate(turns)) return warn_of_lack("screen that turns");
    report_screen();
}

void Run::fold() {
    if (!model_->fold()) return warn_of_lack("second screen");
    const abi::Event cancel{.kind = abi::EventKind::touch_cancel};
    engine_.call(&EngineApi::event, &cancel);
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
    for (uint64_t ticks = status().ticks;;) {
        while (const Step* step = status().over ? nullptr : script_->take(ticks, now)) play(*step);
        advance(now, ticks);
        const uint64_t before = std::exchange(ticks, status().ticks);
        if (watchdog_) watchdog_->note_progress(ticks);
        if (ticks == before) break;
    }
    const abi::Screen screen = status().screen;
    const abi::Framebuffer window{nullptr, screen.width, screen.height};
    return engine_.call(&EngineApi::draw, draws_to_window ? &window : &picture_.fit(screen));
}

int64_t Run::wake_time() const {
    const abi::EngineStatus now = status();
    return min(now.wake_time, script_->wake_time(now.ticks));
}

bool Run::over() const {
    const abi::EngineStatus now = status();
    return now.over || now.ticks >= tick_limit() || (setup_.headless && wake_time() == abi::EngineStatus::never);
}

Outcome Run::finish() {
    engine_.call(&EngineApi::finish);
    if (plan_.verify && !facilities_.check_all_played()) failed_ = true;
    if (const Result<> saved = sound_ ? sound_->finish() : Result<>(); !saved) fail(saved.error());
    if (plan_.screenshot.empty()) {
        capture();
    } else {
        save_picture(plan_.screenshot);
    }
    const auto hex = [](unsigned long long hash) { return format("%016llx", hash); };
    uint64_t hash = 0;
    const std::string state = engine_.call(&EngineApi::state_hash, &hash) ? hex(hash) : "none";
    const abi::EngineStatus last = status();
    return {format("ticks=%llu state=%s frame=%s", static_cast<unsigned long long>(last.ticks), state.c_str(),
                   hex(picture_.hash()).c_str()),
            failed_ || last.failed};
}

Outcome Run::simulate() {
    start();
    frame(0);
    while (!over()) frame(wake_time());
    return finish();
}

void Run::find_interface(abi::Module* module, abi::InterfaceId id, abi::Interface* out) {
    static constexpr abi::LogApi log{.write = abi::thunk<&Run::write_log>};
    static constexpr abi::PlatformApi platform{.launch = abi::thunk<&Run::launch>,
                                               .clock = [](void*) { return steady_time(); },
                                               .record = abi::thunk<&Run::record>};
    static constexpr abi::AudioFocusApi focus{.claim = abi::thunk<&Run::claim_sound>};
    auto* self = static_cast<Run*>(module);
    if (id == abi::AudioFocusApi::id) *out = {&focus, self};
    if (id == abi::LogApi::id) *out = {&log, self};
    if (id == abi::PlatformApi::id) *out = {&platform, self};
    if (id == abi::GlApi::id && self->gl.table) *out = self->gl;
    if (id == abi::ExecutorApi::id) *out = self->executor_.api();
    self->facilities_.find(id, out);
}

void Run::write_log(LogLevel level, const char* line) {
    switch (level) {
        case LogLevel::info: return setup_.log.info("%s", line);
        case LogLevel::warning: return setup_.log.warning("%s", line);
        case LogLevel::error: failed_ = failed_ || plan_.verify; return setup_.log.error("%s", line);
    }
}

void Run::launch(abi::Launch* out) const {
    out->pack = setup_.pack.empty() ? abi::array_of(pack_) : abi::array_of(setup_.pack);
    out->pack_name = plan_.pack.c_str();
    out->game_library = plan_.game.c_str();
    out->seed = plan_.seed;
    out->code_id = plan_.code_id;
    out->replay = abi::array_of(replay_);
    out->replay_name = plan_.replay.empty() ? nullptr : plan_.replay.c_str();
    out->record = !plan_.record.empty();
    out->verify = plan_.verify;
    out->renderer = !plan_.renderer.empty() ? plan_.renderer.c_str() : setup_.headless ? "soft" : nullptr;
}

void Run::record(const abi::Bytes* bytes) {
    if (!recording_) return;
    if (const Result<> written = append(recording_, plan_.record, bytes->span()); !written) {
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

void Run::play(const Step& step) {
    if (Facilities::takes(step)) {
        if (!facilities_.play(step, engine_)) failed_ = true;
        return;
    }
    switch (step.kind) {
        case StepKind::rotate: return rotate(step.code);
        case StepKind::fold: return fold();
        case StepKind::speaker:
            if (SpeakerState{step.code} == SpeakerState::broken) warn_of_no_sound(setup_.log, "the script broke it");
            return speaker_->plug(SpeakerState{step.code} == SpeakerState::on);
        case StepKind::picture: save_picture(step.path); return;
        case StepKind::type:
            if (!facilities_.typing()) return warn_of_lack("keyboard showing");
            [[fallthrough]];
        default: return send(script_->event_for(step, status(), model_->tool()));
    }
}

void Run::advance(int64_t now, uint64_t ticks) {
    // A simulated device pulls after every tick, so that what it hears does not depend on the screen's rate.
    engine_.call(&EngineApi::advance, now,
                 min(min(script_->next_tick(), tick_limit()), sound_ ? ticks + 1 : UINT64_MAX));
    if (sound_) sound_->play_ticks(status().ticks);
    if (model_->lock(facilities_.orientation_lock())) report_screen();
    // A phone's keyboard takes about two fifths of its screen.
    const bool covered = facilities_.typing() && (model_->device().controls & abi::has_keyboard) == 0;
    const float keyboard = covered ? 0.4f * static_cast<float>(model_->screen().height) : 0;
    if (std::exchange(keyboard_, keyboard) != keyboard) send({.kind = abi::EventKind::keyboard, .value = keyboard});
    if (std::exchange(stop_players_music_, false)) send({.kind = abi::EventKind::players_music, .on = false});
}

void Run::capture() { engine_.call(&EngineApi::capture, &picture_.fit(status().screen)); }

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
    const bool by_default = setup_.headless && plan_.replay.empty() && script_->done();
    return plan_.ticks.value_or(by_default ? RunPlan::default_ticks : UINT64_MAX);
}

int64_t steady_time() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

} // namespace pipit::platform
