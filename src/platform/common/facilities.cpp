#include "platform/common/facilities.hpp"

#include <algorithm>
#include <cstdlib>

#include <pipit/base/format.hpp>

#include "platform/common/service_names.hpp"

namespace pipit::platform {
namespace {

using abi::DeviceApi;

bool is_expectation(const Step& step) {
    return step.kind == StepKind::expect_service || step.kind == StepKind::expect_save;
}

/// A warning is an event, which only a tick sees.
bool comes_before_start(const Step& step) {
    return step.tick == 0 && !is_expectation(step) && Facilities::takes(step) &&
           (step.kind != StepKind::set_service || static_cast<Service>(step.code) != Service::low_memory);
}

/// A script that brings saves of its own must not put them over the player's.
bool may_use(const Disk* disk, const RunPlan& plan) { return disk && plan.replay.empty() && plan.save_file.empty(); }

template <class T>
T number_in(const abi::SaveValue& value) {
    T number{};
    Archive(value.bytes.span()).parts(number);
    return number;
}

/// As a script would write it.
std::string words_for(const abi::SaveValue& value) {
    switch (value.type) {
        case abi::SaveType::boolean: return number_in<bool>(value) ? "true" : "false";
        case abi::SaveType::integer: return format("%lld", static_cast<long long>(number_in<int64_t>(value)));
        case abi::SaveType::real: return format("%.6g", number_in<double>(value));
        case abi::SaveType::text: return {reinterpret_cast<const char*>(value.bytes.data), value.bytes.count};
        default: return format("%u bytes", value.bytes.count);
    }
}

} // namespace

Facilities::Facilities(const RunPlan& plan, Disk* disk, Log log)
    : plan_(plan), log_(log), storage_(may_use(disk, plan) ? *disk : memory_, may_use(disk, plan)) {
    if (plan.save_file.empty()) return;
    DiskFile unused;
    memory_.run({abi::StorageAction::write, abi::save_names[0], "", abi::array_of(plan.save_file)}, unused);
}

void Facilities::offer_to(Session& session) {
    // The engine asks before it is known which services will answer.
    static constexpr DeviceApi device{
        .status =
            [](void* self, abi::DeviceStatus* status) {
                static_cast<Facilities*>(self)->services().call(&DeviceApi::status, status);
            },
        .act =
            [](void* self, const abi::DeviceCommand* command) {
                static_cast<Facilities*>(self)->services().call(&DeviceApi::act, command);
            },
        .pasted =
            [](void* self, abi::Array<char>* text) {
                return static_cast<Facilities*>(self)->services().call(&DeviceApi::pasted, text);
            },
        .messages =
            [](void* self, abi::Array<char>* text) {
                static_cast<Facilities*>(self)->services().call(&DeviceApi::messages, text);
            },
        .handles =
            [](void* self, NativeHandles* handles) {
                static_cast<Facilities*>(self)->services().call(&DeviceApi::handles, handles);
            }};
    session.offer(DeviceApi::id, {&device, this});
    session.offer(storage_.api());
}

void Facilities::open(const Device& device, const abi::GameInfo& game) {
    simulated_.emplace(device.services, game.tick_rate, log_);
}

void Facilities::offer(abi::Ref<DeviceApi> real) {
    if (!plan_.script.empty() || !plan_.replay.empty()) return;
    if (plan_.device) return simulated_->join(real);
    real_ = real;
}

void Facilities::start() {
    for (const Step& step : plan_.script) {
        if (comes_before_start(step)) set(step);
        if (step.kind == StepKind::expect_service && Service{step.code} == Service::messages)
            simulated_->keep_messages();
    }
}

bool Facilities::takes(const Step& step) {
    return is_expectation(step) || step.kind == StepKind::set_service || step.kind == StepKind::disk_full;
}

bool Facilities::play(const Step& step, abi::Ref<abi::EngineApi> engine) {
    if (!is_expectation(step)) {
        if (!comes_before_start(step)) set(step);
        return true;
    }
    ++expectations_played_;
    return step.kind == StepKind::expect_save ? check_save(step, engine) : simulated_->check(step);
}

bool Facilities::check_all_played() const {
    size_t count = 0;
    for (const Step& step : plan_.script) {
        if (!is_expectation(step) || ++count <= expectations_played_) continue;
        log_.error("%s: the run ended before this was checked", step.path.c_str());
        return false;
    }
    return true;
}

void Facilities::cycle(Service service, uint64_t tick) {
    Step step = simulated_->next_stage(service);
    step.tick = tick;
    set(step);
}

void Facilities::describe(uint64_t tick, std::string& text) const {
    simulated_->describe(tick, text);
    if (storage_.full()) text += " | disk full";
}

void Facilities::set(const Step& step) {
    if (step.kind == StepKind::disk_full) return fill_disk(step.on);
    const auto service = static_cast<Service>(step.code);
    if (simulated_->has(service)) return simulated_->set(step);
    log_.warning("this device has no %s, so that is left out", name_of(service));
}

void Facilities::fill_disk(bool full) {
    storage_.set_full(full);
    log_.info("device: disk %s", full ? "full" : "free");
}

bool Facilities::check_save(const Step& step, abi::Ref<abi::EngineApi> engine) const {
    const abi::SaveKey key = abi::array_of(step.key);
    abi::SaveValue value;
    engine.call(&abi::EngineApi::stored, &key, &value);
    const bool exists = value.type != abi::SaveType::none;
    const std::string found = exists ? words_for(value) : "";

    // So that 0.5 and 0.50 are one number.
    char* end = nullptr;
    const double number = std::strtod(step.text.c_str(), &end);
    const bool as_real = value.type == abi::SaveType::real && !step.text.empty() && *end == 0;
    const bool any_value = step.code == 0;
    if (exists == step.on && (any_value || found == (as_real ? format("%.6g", number) : step.text))) return true;

    const std::string wanted = !step.on ? "none" : any_value ? "there" : "'" + step.text + "'";
    log_.error("%s: expected the save '%s' to be %s, but found %s", step.path.c_str(), step.key.c_str(), wanted.c_str(),
               exists ? ("'" + found + "'").c_str() : "none");
    return false;
}

} // namespace pipit::platform
