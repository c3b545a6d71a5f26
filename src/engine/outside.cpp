#include "engine/outside.hpp"

#include <algorithm>

#include <pipit/base/format.hpp>

#include "engine/assets/assets.hpp"
#include "engine/storage/save_file.hpp"

namespace pipit::engine {
namespace {

using abi::DeviceAction;
using recording::Parcel;

/// True for what a new process needs of `start` even when it goes on from a snapshot.
bool sets_up(DeviceAction action) {
    return action == DeviceAction::brightness || action == DeviceAction::keep_awake ||
           action == DeviceAction::lock_orientation || action == DeviceAction::message;
}

} // namespace

Outside::Port::Port(const Outside& outside, Log log)
    : saves(outside.saves_, outside.save_version_, log), device(outside.arrivals_, log) {
    if (outside.loading()) loading = outside.loading()->open_port();
    if (outside.matches()) match = outside.matches()->open_port();
    if (outside.uploads()) uploads.adopt(outside.uploads()->open_port());
}

void Outside::Port::find(abi::InterfaceId id, abi::Interface* out) {
    if (id == abi::SavesApi::id) *out = saves.api();
    if (id == abi::DeviceRequestApi::id) *out = device.api();
    if (with_loading && loading) loading->find(id, out);
    if (with_matches && match) match->find(id, out);
    if (uploads) uploads->find(id, out);
}

void Outside::Port::clear() {
    saves.drop_changes();
    device.clear();
    if (with_loading && loading) loading->clear();
    if (with_matches && match) match->orders.clear();
    if (uploads) uploads->clear();
}

Outside::Outside(abi::Module* host, Assets& assets, bool replaying, bool resuming, std::unique_ptr<Matches> matches)
    : log_(abi::log_of(host)),
      save_version_(assets.settings().save_version),
      // A package with no id keeps only a snapshot there, and is smaller for the plainer name.
      folder_(with_saves ? save_folder(assets.settings().id, assets.settings().name)
                         : format("pipit-%08x", name_id(assets.settings().name))),
      device_(replaying ? abi::Ref<abi::DeviceApi>() : abi::find<abi::DeviceApi>(host), assets.settings().tick_rate),
      matches_(std::move(matches)) {
    saves_.version = save_version_;
    if (with_loading) loading_.reset(pipit_new_loading(host, assets, folder_, replaying));
    if (with_uploads) uploads_.adopt(pipit_new_uploads(host, assets, folder_, replaying));
    if (replaying) return;
    const auto storage = abi::find<abi::StorageApi>(host);
    if (with_saves) store_.emplace(storage, folder_, saves_, save_version_, assets.settings().tick_rate, log_);
    if (resuming && storage) resume_.emplace(storage, folder_.c_str(), log_);
}

void Outside::observe(abi::Local& local, Recorder* recorder) {
    if (!started_) work(true);
    if (store_ && !started_) store_->finish_loading();
    if (store_) local.saves = store_->status();
    arrivals_.pasted.clear();
    arrivals_.messages.clear();
    local.device = device_.take_status(arrivals_);
    if (uploads()) uploads()->observe(local.device);
    // A game looks for messages in `tick`, and would miss one that came with its launch.
    if (started_) device_.take_messages(arrivals_.messages);
    const std::span<const std::byte> loads = loading() ? loading()->observe() : std::span<const std::byte>();
    if (with_replays && std::exchange(values_given_, false))
        return record(values_with_their_version(), loads, recorder);
    record(started_ || !store_ ? std::span<const std::byte>() : store_->stored(), loads, recorder);
}

void Outside::receive(const Replay& replay, Recorder* recorder) {
    const std::span<const std::byte> saves = replay.parcel(Parcel::saves);
    uint64_t generation = 0;
    if (!saves.empty() && decode_save(saves, saves_, generation) != SaveFileState::good) {
        log_.error("the saves in this recording cannot be read; it is damaged or needs a newer Pipit");
        forget_values();
    }
    const auto take = [&replay](Parcel kind, Buffer<std::byte>& bytes) {
        bytes.resize(replay.parcel(kind).size());
        std::ranges::copy(replay.parcel(kind), bytes.begin());
    };
    take(Parcel::pasted, arrivals_.pasted);
    take(Parcel::messages, arrivals_.messages);
    // A recording that was cut short may end in the middle of a message.
    if (!arrivals_.messages.empty()) arrivals_.messages.back() = {};
    if (loading()) loading()->receive(replay.parcel(Parcel::loads));
    if (matches()) matches()->follow(replay.parcel(Parcel::match));
    record(saves, replay.parcel(Parcel::loads), recorder);
}

void Outside::commit(Port& port, uint64_t tick, Pads pads) {
    tick_ = tick;
    started_ = true;
    saves_.version = save_version_; // The game has migrated.
    saves_.apply(port.saves.changes());
    if (store_ && !(with_replays && rehearsing_))
        store_->end_tick(commits_++, !own_saves_ && port.saves.changes().count() > 0);
    if (resume_) work(false);
    for (size_t i = 0; i < port.device.count(); ++i) {
        abi::DeviceCommand command = port.device[i];
        command.tick = tick;
        if (!muted_ || sets_up(command.action)) device_.carry_out(command, pads);
    }
    if (loading()) loading()->commit(*port.loading);
    if (matches()) matches()->commit(*port.match);
    if (uploads()) uploads()->commit(*port.uploads.get(), muted_);
    muted_ = false;
    port.clear();
}

float Outside::own_level(std::string_view key) const {
    const std::optional<abi::SaveValue> saved = (own_saves_ ? *own_saves_ : saves_).find(key);
    double level = 1;
    if (saved && saved->type == abi::SaveType::real) Archive(saved->bytes.span()).parts(level);
    return level >= 0 && level < 1 ? static_cast<float>(level) : 1;
}

void Outside::leave() {
    device_.stop_motors(tick_);
    if (store_) store_->flush();
    if (uploads()) uploads()->leave();
    if (resume_) work(true);
}

void Outside::stored(const abi::SaveKey* key, abi::SaveValue* out) {
    uint64_t generation = 0;
    const bool good = store_ && decode_save(store_->stored(), spare_, generation) == SaveFileState::good;
    *out = good ? spare_.find(text_of(*key)).value_or(abi::SaveValue{}) : abi::SaveValue{};
}

std::span<const std::byte> Outside::values() {
    if (!with_saves) return {};
    saves_.version = save_version_; // `start` has run, so the game has migrated.
    encode_save(saves_, 1, values_);
    return values_;
}

bool Outside::read_values(std::span<const std::byte> bytes) {
    uint64_t generation = 0;
    spare_.clear();
    if (!bytes.empty() && decode_save(bytes, spare_, generation) != SaveFileState::good) return false;
    spare_.version = save_version_;
    return true;
}

void Outside::forget_values() {
    saves_.clear();
    saves_.version = save_version_;
}

void Outside::resume(Port& port, Archive& requests) {
    port.saves.drop_changes();
    if (loading()) port.loading->clear();
    if (matches()) port.match->orders.clear();
    muted_ = true;
    for (const auto action : {DeviceAction::brightness, DeviceAction::keep_awake, DeviceAction::lock_orientation}) {
        abi::DeviceCommand command{.action = action};
        action == DeviceAction::brightness ? requests.parts(command.level) : requests.parts(command.target);
        if (!requests.failed()) port.device.api().call(&abi::DeviceRequestApi::request, &command);
    }
}

bool Outside::work(bool wait) {
    if (!resume_) return !store_ || store_->poll();
    for (;;) {
        if (!resume_->settle(wait) || (store_ && !store_->settle(wait))) return false;
        if (!resume_->start_job(store_ && store_->claimed())) return true;
        if (store_) store_->lend();
    }
}

void Outside::record(std::span<const std::byte> saves, std::span<const std::byte> loads, Recorder* recorder) const {
    if (!with_recorder || !recorder) return;
    recorder->parcel(Parcel::saves, saves);
    recorder->parcel(Parcel::pasted, arrivals_.pasted);
    recorder->parcel(Parcel::messages, arrivals_.messages);
    recorder->parcel(Parcel::loads, loads);
}

} // namespace pipit::engine
