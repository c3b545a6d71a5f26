#include "engine/engine.hpp"

#include "engine/game/draw_hash.hpp"
#include "formats/sound/vorbis.hpp"

namespace pipit::engine {

std::unique_ptr<Engine> Engine::create(abi::Module* host) {
    const Log log = abi::log_of(host);
    const auto platform = abi::require(host, &abi::PlatformApi::record, "host", log);
    if (!platform || !abi::require(host, &abi::ModulesApi::close, "host", log)) return nullptr;

    abi::Launch launch;
    platform.call(&abi::PlatformApi::launch, &launch);
    Result<Assets> assets = Assets::open(launch.pack.span(), log);
    if (!assets) {
        log.error("%s: %s", launch.pack_name, assets.error().message.c_str());
        return nullptr;
    }
    std::unique_ptr<Engine> engine(new Engine(host, launch, std::move(*assets)));
    return engine->open() ? std::move(engine) : nullptr;
}

Engine::Engine(abi::Module* host, const abi::Launch& launch, Assets assets)
    : Module{&find_interface},
      host_(host),
      platform_(abi::find<abi::PlatformApi>(host)),
      launch_(launch),
      assets_(std::move(assets)),
      sound_(host, assets_, formats::pipit_vorbis_api()),
      outside_(host, assets_, with_replays && launch.replay_name, launch.resume,
               std::unique_ptr<Matches>(with_matches ? pipit_new_matches(*this) : nullptr)),
      services_(host, assets_, outside_),
      graphics_(host, services_, assets_),
      timestep_(assets_.settings().tick_rate, assets_.settings().max_fps) {}

bool Engine::open() {
    const Log log = abi::log_of(host_);
    if (with_replays && launch_.replay_name) {
        replay_.emplace(launch_.replay.span(), launch_.replay_name, log);
        if (replay_->over()) return false;
        replay_->compare(build());
        launch_.seed = replay_->seed();
    }

    if (matches()) matches()->open(host_);

    // A GL context may need a window, which the platform opens only after this.
    if (!graphics_.use(Graphics::soft)) return false;

    if (with_reports &&
        !reports_.emplace(pipit_new_reports(host_, assets_.settings().name, outside_.folder(), build())))
        reports_.reset();
    make_game();
    if (with_replays && launch_.verify) verifier_.emplace(host_, assets_, sound_.bank(), outside_);
    return static_cast<bool>(*game_);
}

void Engine::make_game() {
    game_.emplace(abi::find<abi::ModulesApi>(host_), &services_, assets_.settings().tick_rate, Random(launch_.seed),
                  sound_.bank());
    if (reports_) game_->reports = reports_->get();
}

void Engine::find_interface(abi::Module* module, abi::InterfaceId id, abi::Interface* out) {
    static constexpr abi::EngineApi api{.describe = abi::thunk<&Engine::describe>,
                                        .start = abi::thunk<&Engine::start>,
                                        .event = abi::thunk<&Engine::event>,
                                        .advance = abi::thunk<&Engine::advance>,
                                        .draw = abi::thunk<&Engine::draw>,
                                        .capture = abi::thunk<&Engine::capture>,
                                        .status = abi::thunk<&Engine::status>,
                                        .state_hash = abi::thunk<&Engine::state_hash>,
                                        .finish = abi::thunk<&Engine::finish>,
                                        .poll = abi::thunk<&Engine::poll>,
                                        .stored = abi::thunk<&Engine::stored>};
    static constexpr abi::SnapshotsApi snapshots{.take = abi::thunk<&Engine::take>,
                                                 .restore = abi::thunk<&Engine::restore>,
                                                 .start_from = abi::thunk<&Engine::start_from>,
                                                 .run = abi::thunk<&Engine::run>,
                                                 .place = abi::thunk<&Engine::place>,
                                                 .seek = abi::thunk<&Engine::seek>};
    if (with_replays && id == abi::SnapshotsApi::id) *out = {&snapshots, static_cast<Engine*>(module)};
    if (with_replays && id == abi::RehearsalApi::id) *out = static_cast<Engine*>(module)->outside_.rehearsal();
    if (id == abi::EngineApi::id) *out = {&api, static_cast<Engine*>(module)};
    if (id == abi::MixerApi::id) *out = static_cast<Engine*>(module)->sound_.mixer();
    if (with_replays && id == abi::InterfaceId::probes) *out = static_cast<Engine*>(module)->probes();
}

void Engine::describe(abi::GameInfo* out) const {
    const formats::Settings& settings = assets_.settings();
    out->name = settings.name.c_str();
    out->canvas_width = settings.canvas_width;
    out->canvas_height = settings.canvas_height;
    out->tick_rate = settings.tick_rate;
    out->portrait = settings.orientation == formats::Orientation::portrait;
    out->landscape = settings.orientation == formats::Orientation::landscape;
    if (out->size > offsetof(abi::GameInfo, max_fps)) out->max_fps = settings.max_fps;
}

void Engine::start(const abi::Screen* screen) {
    start_game(*screen);
    if (ResumeFile* file = outside_.resume_file()) resume_from(*file);
    after_game_ran();
}

void Engine::start_game(const abi::Screen& screen) {
    const auto file = with_replays && launch_.record ? platform_ : abi::Ref<abi::PlatformApi>();
    Reports* tail = reports_ && !replay_ ? reports_->get() : nullptr;
    if (file || tail) recorder_.emplace(file, recording::Origin{launch_.seed, build()}, tail);
    set_screen(replay_ ? replay_->screen() : screen);
    input_.emplace(assets_.settings(), layout_);
    quit_ = failed_ = !graphics_.use(launch_.renderer);
    game_->start(next_input());
}

void Engine::event(const abi::Event* event) {
    quiet_frames_ = 0;
    if (!replay_) input_->event(*event);
    switch (event->kind) {
        case abi::EventKind::screen:
            shown_.reset(); // The platform may have a new surface of the same size.
            if (!replay_ && event->screen != layout_.screen && is_valid(event->screen)) set_screen(event->screen);
            break;
        case abi::EventKind::suspend: suspend(); break;
        case abi::EventKind::resume: suspended_ = false; break;
        case abi::EventKind::overlay: overlay_ = !overlay_; break;
        case abi::EventKind::context_lost:
            graphics_.lose_context();
            shown_.reset();
            break;
        case abi::EventKind::renderer: change_renderer(static_cast<abi::RendererChoice>(event->code)); break;
        case abi::EventKind::quit: quit_ = true; break;
        default: break;
    }
}

void Engine::suspend() {
    sound_.suspend();
    outside_.leave();
    // A platform may report one suspension twice, and a game that has quit is suspended as it goes.
    ResumeFile* file = std::exchange(suspended_, true) || quit_ ? nullptr : outside_.resume_file();
    // With values that are not on the disk, the snapshot would be refused.
    const bool in_match = matches() && matches()->playing(); // It does not outlive the process.
    if (file && !in_match && !outside_.saving_fails() && take_snapshot(false)) {
        file->keep(snapshot_);
        outside_.leave();
    }
    timestep_.stop();
    timer_.stop();
    shown_.reset();
}

void Engine::advance(int64_t now, uint64_t tick_limit) {
    if (suspended_) return;
    graphics_.make_ready();
    now_ = now;
    timestep_.feed(now);
    if (outside_.loading()) outside_.loading()->begin_frame();
    const int64_t began = clock();
    if (matches()) matches()->receive(now);
    for (; timestep_.tick_due() && steps() < tick_limit && !over(); timestep_.count_tick()) step(true);
    if (matches()) matches()->send();
    timer_.add(FrameTimer::ticking, clock() - began);
}

bool Engine::draw(const abi::Framebuffer* target) {
    if (suspended_ || !timestep_.frame_due()) return false;
    graphics_.make_ready();
    if (!graphics_.renderer()) return false;
    timer_.count_frame(now_);
    if (outside_.uploads()) outside_.uploads()->count_frame(now_, moving_);
    timer_.name_renderer(graphics_.name());
    abi::DrawInfo info = draw_info();
    info.interpolation = timestep_.interpolation();
    if (overlay_) info.overlay = &timer_.stats();

    const int64_t began = clock();
    const abi::DrawList& list = game_->draw(info);
    const bool paused = input_->local().paused;
    const auto hash = paused || is_quick_to_hash(list) ? std::optional(hash_whole(list)) : std::nullopt;
    const int64_t drawn = clock();
    timer_.add(FrameTimer::drawing, drawn - began);
    timestep_.count_frame();

    const bool changed = !hash || hash != shown_;
    moving_ = changed || overlay_;
    quiet_frames_ = moving_ || !paused || (matches() && matches()->active()) ? 0 : quiet_frames_ + 1;
    if (!changed && !(with_replays && skipped_frames_ > 0)) return false;
    shown_ = hash;
    if (with_replays && skips_rendering(list)) return false;
    graphics_.renderer().call(&abi::RendererApi::render, &list, target);
    graphics_.renderer().call(&abi::RendererApi::stats, &timer_.stats().render);
    timer_.add(FrameTimer::rendering, clock() - drawn);
    return true;
}

void Engine::capture(const abi::Framebuffer* target) {
    graphics_.make_ready();
    if (!graphics_.renderer()) return;
    graphics_.renderer().call(&abi::RendererApi::render, &game_->draw(draw_info()), target);
    shown_.reset();
}

void Engine::status(abi::EngineStatus* out) const {
    out->ticks = steps();
    constexpr uint32_t frames_before_dozing = 8;
    using enum Timestep::Pace;
    const auto pace = moving_ || !shown_ ? frames : quiet_frames_ < frames_before_dozing ? ticks : dozing;
    out->wake_time = suspended_ ? abi::EngineStatus::never : timestep_.wake_time(pace);
    out->screen = layout_.screen;
    out->view = layout_.view;
    out->pixels_per_unit = layout_.pixels_per_unit;
    out->suspended = suspended_;
    out->over = over();
    out->failed = failed_ || (replay_ && replay_->failed());
}

bool Engine::state_hash(uint64_t* out) {
    const std::optional<uint64_t> hash = game_->hash();
    *out = hash.value_or(0);
    return hash.has_value();
}

void Engine::finish() {
    // A phone may end a suspended game to free its memory, and that is no wish of the player's.
    if (ResumeFile* file = outside_.resume_file(); file && (quit_ || !suspended_)) file->drop();
    quit_ = true;
    if (outside_.uploads()) outside_.uploads()->finish();
    if (matches()) matches()->close();
    extra_steps_ = 0; // So that the count is the one that a replay ends with.
    outside_.leave();
    if (!recorder_) return;
    recorder_->check(game_->hash());
    recorder_->end();
    recorder_.reset();
}

void Engine::set_screen(const abi::Screen& screen) {
    layout_ = lay_out(assets_.settings(), screen);
    if (matches()) matches()->fit(layout_);
    graphics_.set_scale(layout_.pixels_per_unit);
    timestep_.set_refresh_rate(screen.refresh_rate);
    shown_.reset();
    if (input_) input_->set_layout(layout_);
    if (recorder_) recorder_->screen(screen);
}

const abi::InputFrame& Engine::next_input() {
    if (!replay_) outside_.observe(input_->local(), recorder_ ? &*recorder_ : nullptr);
    const abi::InputFrame& input = replay_ ? replay_->next() : input_->take();
    if (replay_) {
        outside_.receive(*replay_, recorder_ ? &*recorder_ : nullptr);
        input_->set_paused(input.local.paused); // For a snapshot to hold.
    }
    note_input(input);
    return input;
}

void Engine::note_input(const abi::InputFrame& input) {
    if (recorder_ && matches()) matches()->record(*recorder_);
    if (recorder_) recorder_->frame(input);
    local_ = input.local;
}

void Engine::tick(bool heard) {
    play(next_input(), heard);
    after_game_ran();
}

void Engine::hear(const Voices& voices) {
    if (with_sound && with_saves)
        sound_.set_levels({outside_.own_level(abi::music_level_key), outside_.own_level(abi::effects_level_key)});
    sound_.follow(voices);
}

void Engine::play(const abi::InputFrame& input, bool heard) {
    if (ResumeFile* file = outside_.resume_file(); file && !input.local.paused) file->drop();
    if (verifier_) verifier_->before_tick(*game_, input);
    game_->tick(input);
    if (heard) hear(game_->core.voices);
    if (verifier_) {
        services_.renderer = {};
        verifier_->after_tick(*game_, services_.port.saves.changes(), input, draw_info());
        services_.renderer = graphics_.renderer();
    }
}

void Engine::change_renderer(abi::RendererChoice choice) {
    const bool on_soft = std::string_view(graphics_.name()) == Graphics::soft;
    const bool to_soft = choice == abi::RendererChoice::other ? !on_soft : choice == abi::RendererChoice::soft;
    const bool changed = graphics_.use(to_soft ? Graphics::soft : Graphics::gles);
    if (choice != abi::RendererChoice::other) failed_ = failed_ || !changed;
    if (choice == abi::RendererChoice::other && changed) abi::log_of(host_).info("Renderer: %s", graphics_.name());
    shown_.reset();
}

void Engine::after_game_ran(Pads pads) {
    for (const abi::Command& command : services_.commands) obey(command);
    services_.commands.clear();
    outside_.commit(services_.port, game_->core.tick, pads);
    if (outside_.loading() && outside_.loading()->take_change()) shown_.reset();
    sound_.prepare();

    graphics_.make_ready();

    if (recorder_) record_tick();
    if (replay_) follow_replay();
}

void Engine::obey(const abi::Command& command) {
    switch (command.kind) {
        case abi::CommandKind::pause: input_->set_paused(true); break;
        case abi::CommandKind::resume: input_->set_paused(false); break;
        case abi::CommandKind::quit: quit_ = true; break;
        case abi::CommandKind::show_overlay: overlay_ = true; break;
        case abi::CommandKind::hide_overlay: overlay_ = false; break;
        case abi::CommandKind::keep_pause_buttons: input_->keep_pause_buttons(); break;
    }
}

abi::DrawInfo Engine::draw_info() {
    layout_.describe(local_);
    return {.frame = frames_++,
            .view = layout_.view,
            .pixels_per_unit = layout_.pixels_per_unit,
            .filter = assets_.settings().filter,
            .local = &local_};
}

} // namespace pipit::engine

pipit::abi::Module* pipit_engine_create(pipit::abi::Module* owner) {
    return pipit::engine::Engine::create(owner).release();
}

void pipit_engine_release(pipit::abi::Module* module) { delete static_cast<pipit::engine::Engine*>(module); }
