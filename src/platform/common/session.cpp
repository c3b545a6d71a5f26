#include "platform/common/session.hpp"

#include <chrono>

namespace pipit::platform {

void Session::offer(abi::InterfaceId id, abi::Interface table) { offers_.push_back({id, table}); }

bool Session::open(abi::CreateModule create_host, abi::ReleaseModule release_host) {
    host_ = {create_host(this), release_host};
    if (!host_) return false;
    engine_ = abi::find<abi::EngineApi>(host_.get());
    engine_.call(&abi::EngineApi::describe, &game_);
    speaker_.emplace(abi::find<abi::MixerApi>(host_.get()));
    return true;
}

abi::EngineStatus Session::status() const {
    abi::EngineStatus status;
    engine_.call(&abi::EngineApi::status, &status);
    return status;
}

bool Session::draw_to_window() {
    const abi::Screen screen = status().screen;
    return draw({nullptr, screen.width, screen.height});
}

void Session::find_interface(abi::Module* module, abi::InterfaceId id, abi::Interface* out) {
    static constexpr abi::LogApi log{.write = abi::thunk<&Session::write_log>};
    static constexpr abi::PlatformApi platform{
        .launch = [](void* self, abi::Launch* launch) { *launch = static_cast<Session*>(self)->launch_; },
        .clock = [](void*) { return steady_time(); },
        .record = [](void* self, const abi::Bytes* bytes) { static_cast<Session*>(self)->record(bytes->span()); }};
    auto* self = static_cast<Session*>(module);
    if (id == abi::LogApi::id) *out = {&log, self};
    if (id == abi::PlatformApi::id) *out = {&platform, self};
    for (const Offer& offer : self->offers_) {
        if (offer.id == id) *out = offer.table;
    }
}

void Session::write_log(LogLevel level, const char* line) {
    switch (level) {
        case LogLevel::info: return log_.info("%s", line);
        case LogLevel::warning: return log_.warning("%s", line);
        case LogLevel::error: logged_error_ = true; return log_.error("%s", line);
    }
}

int64_t steady_time() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

} // namespace pipit::platform
