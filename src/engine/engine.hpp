#pragma once

#include <pipit/abi/engine.hpp>
#include <pipit/abi/snapshots.hpp>

#include "base/optional_parts.hpp"
#include "base/part.hpp"
#include "engine/audio/sound_system.hpp"
#include "engine/game/verifier.hpp"
#include "engine/graphics/graphics.hpp"
#include "engine/input/input.hpp"
#include "engine/loop/frame_timer.hpp"
#include "engine/loop/timestep.hpp"
#include "engine/replay/recorder.hpp"
#include "engine/replay/replay.hpp"

namespace pipit::engine {

namespace match {
class Stage;
}

/// Runs one game. `abi::EngineApi` and `abi::SnapshotsApi` describe its functions.
class Engine : public abi::Module {
public:
    /// Null on failure, after logging why.
    [[nodiscard]] static std::unique_ptr<Engine> create(abi::Module* host);

private:
    friend match::Stage;

    Engine(abi::Module* host, const abi::Launch& launch, Assets assets);
    [[nodiscard]] bool open();
    static void find_interface(abi::Module* module, abi::InterfaceId id, abi::Interface* out);

    void describe(abi::GameInfo* out) const;
    void start(const abi::Screen* screen);
    void event(const abi::Event* event);
    void advance(int64_t now, uint64_t tick_limit);
    bool draw(const abi::Framebuffer* target);
    void capture(const abi::Framebuffer* target);
    void status(abi::EngineStatus* out) const;
    bool state_hash(uint64_t* out);
    void finish();
    bool poll() { return outside_.poll(); }
    void stored(const abi::SaveKey* key, abi::SaveValue* out) { outside_.stored(key, out); }
    [[nodiscard]] abi::Interface probes();
    /// Counts a frame against `abi::ProbesApi::render_every`.
    [[nodiscard]] bool skips_rendering(const abi::DrawList& list);

    // engine_snapshots.cpp
    bool take(abi::Bytes* out);
    abi::Restored restore(const abi::Bytes* snapshot);
    abi::Restored start_from(const abi::Screen* screen, const abi::Bytes* snapshot);
    /// Fills `snapshot_`, unless the game has no state. A `portable` one is the same in a run and in its replay.
    [[nodiscard]] bool take_snapshot(bool portable);
    /// Loads all but the saved values. `starting` comes between the game's `start` and its effects.
    [[nodiscard]] abi::Restored load(const Snapshot& snapshot, bool starting);
    [[nodiscard]] abi::Restored load(std::span<const std::byte> bytes, bool starting);
    void resume_from(ResumeFile& file);
    void record_restoring();

    // engine_replays.cpp
    void run(uint64_t ticks);
    bool place(abi::ReplayPlace* out) const;
    void seek(uint64_t goal);
    void jump_towards(uint64_t goal);
    void record_tick();
    void follow_replay();
    void compare_with_recorded_state();
    /// The first thing in the game's state that is not as in `other`; empty if there is none.
    [[nodiscard]] std::string difference_from(const Snapshot& other);

    void make_game();
    /// All of `start` up to the game's effects.
    void start_game(const abi::Screen& screen);
    void suspend();
    void set_screen(const abi::Screen& screen);
    [[nodiscard]] const abi::InputFrame& next_input();
    void note_input(const abi::InputFrame& input);
    /// A tick's worth of time. In a match, that may run many ticks or none.
    void step(bool heard) { matches() ? matches()->step(heard) : tick(heard); }
    void tick(bool heard);
    void hear(const Voices& voices);
    void play(const abi::InputFrame& input, bool heard);
    void change_renderer(abi::RendererChoice choice);
    void after_game_ran() { after_game_ran(input_->pads()); }
    void after_game_ran(Pads pads);
    void obey(const abi::Command& command);
    [[nodiscard]] abi::DrawInfo draw_info();
    [[nodiscard]] Build build() const { return {launch_.code_id, assets_.pack_id()}; }
    [[nodiscard]] bool over() const { return quit_ || (replay_ && replay_->over()); }
    /// What a platform knows as the count of ticks. A match does not make it jump or stop.
    [[nodiscard]] uint64_t steps() const { return game_->core.tick + (with_matches ? extra_steps_ : 0); }
    [[nodiscard]] Matches* matches() const { return outside_.matches(); }
    [[nodiscard]] int64_t clock() const { return platform_.call(&abi::PlatformApi::clock); }

    abi::Module* host_;
    abi::Ref<abi::PlatformApi> platform_;
    abi::Launch launch_;
    Assets assets_;
    SoundSystem sound_;
    Outside outside_;
    Services services_;
    Graphics graphics_;
    Part<std::unique_ptr<Reports>, with_reports> reports_; ///< Empty unless the platform catches crashes.
    std::optional<Instance> game_;
    Part<Verifier, with_replays> verifier_;
    Part<Replay, with_replays> replay_;
    Part<Recorder, with_recorder> recorder_;
    Buffer<std::byte> snapshot_;
    Buffer<std::byte> session_bytes_;

    Layout layout_;
    std::optional<Input> input_; ///< From `start` on.
    abi::Local local_;           ///< As the last tick saw it.
    Timestep timestep_;
    FrameTimer timer_;
    int64_t now_ = 0;
    uint64_t frames_ = 0;
    uint64_t extra_steps_ = 0;      ///< It wraps round to count down.
    std::optional<uint64_t> shown_; ///< The hash of the list that is on the screen, if that is known.
    uint32_t frames_per_render_ = 1;
    uint32_t skipped_frames_ = 0; ///< While there are any, `shown_` has yet to be rendered.
    bool moving_ = true;
    uint32_t quiet_frames_ = 0; ///< For which a paused game has had the same picture, and no event.
    bool overlay_ = false;
    bool suspended_ = false;
    bool quit_ = false;
    bool failed_ = false;
};

} // namespace pipit::engine

PIPIT_EXPORT pipit::abi::Module* pipit_engine_create(pipit::abi::Module* owner);
PIPIT_EXPORT void pipit_engine_release(pipit::abi::Module* module);
