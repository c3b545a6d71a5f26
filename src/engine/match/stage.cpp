#include "engine/match/stage.hpp"

#include <algorithm>

#include <pipit/abi/evidence.hpp>
#include <pipit/abi/uploads.hpp>
#include <pipit/base/format.hpp>

namespace pipit::engine::match {
namespace {

constexpr char desync_name[] = "desync.rec";

void assign(Buffer<std::byte>& out, std::span<const std::byte> bytes) {
    out.clear();
    append(out, bytes);
}

/// What a stranger's snapshot says of the host's device, if a tick can safely be shown that.
std::optional<abi::Local> local_of(const Snapshot& snapshot) {
    abi::InputFrame frame;
    abi::Local& local = frame.local;
    if (snapshot.local.size() != sizeof local) return std::nullopt;
    std::memcpy(&local, snapshot.local.data(), sizeof local);
    const Rect& safe = local.safe_area;
    const bool finite = is_finite(safe.x + safe.y + safe.width + safe.height + local.units_per_mm) &&
                        std::ranges::all_of(local.tuned, [](const abi::Tuned& each) { return is_finite(each.value); });
    const bool sound = finite && local.units_per_mm > 0 && local.screen_turns < 4 && is_canvas(local.canvas_size) &&
                       recording::is_valid_frame(frame);
    return sound ? std::optional(local) : std::nullopt;
}

} // namespace

Pause Stage::freeze(uint32_t controls) {
    // What lasts only a moment would otherwise last all through the match.
    local_ = engine_.local_;
    local_.controls |= controls;
    local_.focused = 1;
    local_.device.services &= ~abi::upload_fact_bits; // Consent is no other player's affair.
    local_.resumed = local_.sound = local_.saves.pending = local_.device.low_memory = local_.device.pasted = 0;
    Buffer<std::byte> bytes;
    Archive out(bytes);
    engine_.input_->pause_state(out);
    Pause pause;
    Archive(std::span<const std::byte>(bytes)).parts(pause);
    return pause;
}

std::span<const std::byte> Stage::snapshot() {
    engine_.local_ = local_; // Drawing puts this device's own screen there.
    return engine_.take_snapshot(true) ? engine_.snapshot_ : std::span<const std::byte>();
}

bool Stage::enter(std::span<const std::byte> bytes, const News& playing) {
    Snapshot snapshot;
    if (snapshot.open(bytes) != abi::Restored::yes || snapshot.build != build()) return false;
    const std::optional<abi::Local> local = local_of(snapshot);
    uint64_t first = 0;
    Archive(snapshot.core).parts(first);
    if (!local || first > INT64_MAX) return false;

    roll_back();
    Buffer<std::byte> home;
    if (playing.here != 0 && home_.empty() && engine_.take_snapshot(true)) append(home, engine_.snapshot_);
    Outside& outside = engine_.outside_;
    if (!outside.read_values(snapshot.saves) || engine_.load(snapshot, false) != abi::Restored::yes) return false;
    if (!home.empty()) {
        home_ = std::move(home);
        outside.put_own_values_by();
    }
    outside.use_values_read();
    outside.drop_arrivals();
    local_ = *local;
    news = playing;
    news.canvas_size = local_.canvas_size;
    engine_.record_restoring();
    refit();
    return true;
}

void Stage::leave(const Pause& pause) {
    roll_back();
    engine_.input_->set_paused(pause.paused);
    if (pause.buttons_kept) engine_.input_->keep_pause_buttons();
    if (Snapshot snapshot; snapshot.open(home_) == abi::Restored::yes) {
        engine_.outside_.take_own_values_back();
        if (engine_.load(snapshot, false) == abi::Restored::yes) engine_.record_restoring();
    }
    home_ = {};
    refit();
}

void Stage::begin_tick(abi::InputFrame& frame, Pause& pause) {
    uint32_t pressed = 0;
    for (const abi::PlayerInput& player : frame.players) pressed |= player.buttons.pressed;
    const bool buttons_pause = !std::exchange(pause.buttons_kept, false) && settings().pause_on_button;
    if (buttons_pause && (pressed & (bit(Button::back) | bit(Button::menu))) != 0) pause.paused = !pause.paused;
    frame.local.paused = pause.paused;
}

/// Takes the pause's commands out of those that the engine will see.
void Stage::end_tick(Pause& pause) {
    Buffer<abi::Command>& commands = engine_.services_.commands;
    size_t kept = 0;
    for (const abi::Command& command : commands) {
        switch (command.kind) {
            case abi::CommandKind::pause: pause.paused = true; break;
            case abi::CommandKind::resume: pause.paused = false; break;
            case abi::CommandKind::keep_pause_buttons: pause.buttons_kept = true; break;
            default: commands[kept++] = command;
        }
    }
    commands.resize(kept);
}

void Stage::confirm(abi::InputFrame& frame, Pause& pause) {
    begin_tick(frame, pause);
    engine_.note_input(frame);
    engine_.play(frame, false);
    end_tick(pause);
    std::optional<uint32_t> pads[abi::max_players];
    pads[news.here] = engine_.input_->pads()[0];
    engine_.after_game_ran(pads);
}

void Stage::predict(abi::InputFrame& frame, Pause& pause) {
    Instance& game = *engine_.game_;
    if (!std::exchange(predicting_, true)) {
        assign(core_, game.save_core());
        assign(fields_, game.save(false).value_or(abi::SavedState{}).bytes.span());
    }
    begin_tick(frame, pause);
    engine_.local_ = frame.local;
    if (engine_.recorder_) engine_.recorder_->guess(frame);
    // The port is left as it is, so that the next predicted tick reads what this one saved.
    Services& services = engine_.services_;
    services.predicting = true;
    game.tick(frame);
    services.predicting = false;
    end_tick(pause);
    services.commands.clear();
}

void Stage::roll_back() {
    if (!std::exchange(predicting_, false)) return;
    engine_.services_.port.clear();
    if (engine_.recorder_) engine_.recorder_->forget_guesses();
    if (engine_.game_->load(Snapshot{.core = core_, .fields = fields_}) == abi::Restored::yes) return;
    Archive(std::span<const std::byte>(core_)).parts(engine_.game_->core);
    if (!std::exchange(complained_, true))
        log().error("the game's state does not load as it was saved, so a match cannot correct it; try `--verify`");
}

void Stage::present(const Pause& pause) {
    engine_.input_->set_paused(pause.paused);
    // A call, or the player's own music, is this device's affair. At tick 0 no time passes for the voices.
    abi::Local here = engine_.input_->local();
    here.paused = engine_.local_.paused;
    Voices voices = engine_.game_->core.voices;
    voices.begin_tick(0, SoundConditions::of(here), local_.canvas_size);
    engine_.hear(voices);
}

std::string Stage::difference_from(std::span<const std::byte> theirs) {
    Snapshot snapshot;
    return snapshot.open(theirs) == abi::Restored::yes ? engine_.difference_from(snapshot) : "";
}

std::string Stage::keep_desync(std::span<const std::byte> agreed, uint64_t agreed_tick, Timeline& timeline,
                               std::span<const std::byte> theirs) {
    static constexpr abi::PlatformApi to_buffer{.record = [](void* file, const abi::Bytes* bytes) {
        append(*static_cast<Buffer<std::byte>*>(file), bytes->span());
    }};
    Buffer<std::byte> file;
    const auto recorder = std::make_unique<Recorder>(abi::Ref<abi::PlatformApi>{&to_buffer, &file},
                                                     recording::Origin{engine_.launch_.seed, build()});
    recorder->screen(engine_.layout_.screen);
    recorder->frame({.local = local_});
    recorder->restore(agreed, agreed_tick);
    for (uint64_t each = agreed_tick; each < tick(); ++each) recorder->frame(timeline[each]);
    // Whichever of the two a replay comes to, it differs from the other.
    if (!theirs.empty()) recorder->state(theirs);
    recorder->state(snapshot());
    recorder->end();
    const abi::Bytes bytes = abi::array_of(file);
    const auto desk = abi::find<abi::EvidenceApi>(engine_.host_);
    if (const char* folder = desk ? desk.call(&abi::EvidenceApi::keep, desync_name, &bytes) : nullptr)
        return format("%s/%s", folder, desync_name);
    return engine_.outside_.keep_file(abi::find<abi::StorageApi>(engine_.host_), desync_name, file);
}

} // namespace pipit::engine::match
