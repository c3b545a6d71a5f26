#pragma once

#include <memory>
#include <optional>

#include <pipit/abi/engine.hpp>
#include <pipit/abi/platform.hpp>

#include "platform/common/speaker.hpp"

namespace pipit::platform {

/// A game from launch to exit, as every platform sees it: the module that a host is given, and the engine's calls.
/// It starts no thread and opens no file.
///
///     offer, open, start, then each frame: send, advance, draw; and last finish and close
class Session : public abi::Module {
public:
    /// What `launch` points to must outlive this.
    Session(const abi::Launch& launch, Log log) : Module{&find_interface}, launch_(launch), log_(log) {}
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    virtual ~Session() = default;

    /// Offers the modules an interface, which must last until `close`. The engine looks for `GlApi` when it starts a
    /// renderer, and for the others as it opens.
    template <class Api>
    void offer(abi::Ref<Api> api) {
        offer(Api::id, api);
    }
    void offer(abi::InterfaceId id, abi::Interface table);

    /// Makes the host and the engine. False on failure, after logging why.
    [[nodiscard]] bool open(abi::CreateModule create_host, abi::ReleaseModule release_host);
    /// Releases the modules. Nothing else may be called afterwards.
    void close() { host_.reset(); }

    [[nodiscard]] Log log() { return abi::log_of(this); }
    [[nodiscard]] bool logged_error() const { return logged_error_; }
    [[nodiscard]] const abi::GameInfo& game() const { return game_; }
    /// What a real sound device pulls from. It must stop before `close`.
    [[nodiscard]] Speaker& speaker() { return *speaker_; }
    [[nodiscard]] abi::Ref<abi::EngineApi> engine() const { return engine_; }
    [[nodiscard]] abi::EngineStatus status() const;
    /// Another of the engine's interfaces; empty if it is not offered.
    template <class Api>
    [[nodiscard]] abi::Ref<Api> find_in_host() const {
        return abi::find<Api>(host_.get());
    }

    // `abi::EngineApi` describes these.
    void start(const abi::Screen& screen) { engine_.call(&abi::EngineApi::start, &screen); }
    void send(const abi::Event& event) { engine_.call(&abi::EngineApi::event, &event); }
    void advance(int64_t now, uint64_t tick_limit = UINT64_MAX) {
        engine_.call(&abi::EngineApi::advance, now, tick_limit);
    }
    [[nodiscard]] bool draw(const abi::Framebuffer& target) { return engine_.call(&abi::EngineApi::draw, &target); }
    /// Draws into the window of the GL context that was offered.
    [[nodiscard]] bool draw_to_window();
    [[nodiscard]] bool poll() { return engine_.call(&abi::EngineApi::poll); }
    void finish() { engine_.call(&abi::EngineApi::finish); }

protected:
    /// Where the engine's other interfaces are found.
    [[nodiscard]] abi::Module* host() const { return host_.get(); }

    abi::Launch launch_;

private:
    struct Offer {
        abi::InterfaceId id;
        abi::Interface table;
    };

    static void find_interface(abi::Module* module, abi::InterfaceId id, abi::Interface* out);
    void write_log(LogLevel level, const char* line);
    /// Takes more of the recording, if `launch` asks for one.
    virtual void record(std::span<const std::byte> /*bytes*/) {}

    Log log_;
    std::atomic<bool> logged_error_ = false;
    Buffer<Offer> offers_;
    abi::GameInfo game_;
    abi::Ref<abi::EngineApi> engine_;
    std::optional<Speaker> speaker_;
    /// Last, since it uses the rest until it is released.
    std::unique_ptr<abi::Module, abi::ReleaseModule> host_{nullptr, nullptr};
};

/// Real nanoseconds from any start.
[[nodiscard]] int64_t steady_time();

} // namespace pipit::platform
