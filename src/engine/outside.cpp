#include "engine/outside.hpp"

#include <algorithm>

#include "engine/storage/save_file.hpp"

namespace pipit::engine {

using recording::Parcel;

Outside::Port::Port(const Outside& outside, Log log)
    : saves(outside.saves_, outside.save_version_, log), device(outside.arrivals_, log) {}

void Outside::Port::find(abi::InterfaceId id, abi::Interface* out) {
    if (id == abi::SavesApi::id) *out = saves.api();
    if (id == abi::DeviceRequestApi::id) *out = device.api();
}

void Outside::Port::clear() {
    saves.drop_changes();
    device.clear();
}

Outside::Outside(abi::Module* host, const formats::Settings& settings, bool replaying)
    : log_(abi::log_of(host)),
      save_version_(settings.save_version),
      device_(replaying ? abi::Ref<abi::DeviceApi>() : abi::find<abi::DeviceApi>(host), settings.tick_rate) {
    saves_.version = save_version_;
    if (replaying || !with_saves) return;
    store_.emplace(abi::find<abi::StorageApi>(host), save_folder(settings.id, settings.name), saves_, save_version_,
                   settings.tick_rate, log_);
}

void Outside::observe(abi::Local& local, Recorder* recorder) {
    if (store_ && !started_) store_->finish_loading();
    if (store_) local.saves = store_->status();
    arrivals_.pasted.clear();
    arrivals_.messages.clear();
    local.device = device_.take_status(arrivals_);
    // A game looks for messages in `tick`, and would miss one that came with its launch.
    if (started_) device_.take_messages(arrivals_.messages);
    record(started_ || !store_ ? std::span<const std::byte>() : store_->stored(), recorder);
}

void Outside::receive(const Replay& replay, Recorder* recorder) {
    const std::span<const std::byte> saves = replay.parcel(Parcel::saves);
    uint64_t generation = 0;
    if (!saves.empty() && decode_save(saves, saves_, generation) != SaveFileState::good) {
        log_.error("the saves in this recording cannot be read; it is damaged or needs a newer Pipit");
        saves_ = {};
        saves_.version = save_version_;
    }
    const auto take = [&replay](Parcel kind, Buffer<std::byte>& bytes) {
        bytes.resize(replay.parcel(kind).size());
        std::ranges::copy(replay.parcel(kind), bytes.begin());
    };
    take(Parcel::pasted, arrivals_.pasted);
    take(Parcel::messages, arrivals_.messages);
    // A recording that was cut short may end in the middle of a message.
    if (!arrivals_.messages.empty()) arrivals_.messages.back() = {};
    record(saves, recorder);
}

void Outside::commit(Port& port, uint64_t tick, Pads pads) {
    tick_ = tick;
    started_ = true;
    saves_.version = save_version_; // The game has migrated.
    saves_.apply(port.saves.changes());
    if (store_) store_->end_tick(tick, port.saves.changes().count() > 0);
    for (size_t i = 0; i < port.device.count(); ++i) {
        abi::DeviceCommand command = port.device[i];
        command.tick = tick;
        device_.carry_out(command, pads);
    }
    port.clear();
}

void Outside::leave() {
    device_.stop_motors(tick_);
    if (store_) store_->flush();
}

void Outside::stored(const abi::SaveKey* key, abi::SaveValue* out) {
    uint64_t generation = 0;
    const bool good = store_ && decode_save(store_->stored(), inspected_, generation) == SaveFileState::good;
    *out = good ? inspected_.find({key->data, key->count}).value_or(abi::SaveValue{}) : abi::SaveValue{};
}

void Outside::record(std::span<const std::byte> saves, Recorder* recorder) const {
    if (!with_replays || !recorder) return;
    recorder->parcel(Parcel::saves, saves);
    recorder->parcel(Parcel::pasted, arrivals_.pasted);
    recorder->parcel(Parcel::messages, arrivals_.messages);
}

} // namespace pipit::engine
