#pragma once

#include <atomic>
#include <optional>
#include <string>

#include <pipit/base/buffer.hpp>

#include "base/optional_parts.hpp"
#include "base/part.hpp"
#include "platform/common/stack_walk.hpp"
#include "platform/common/watchdog.hpp"

namespace pipit::platform {

class Session;

/// Catches one launch's crashes and hangs, and keeps its reports. Each system derives from it, with its handlers and
/// its files.
class Crashes {
public:
    struct Setup {
        const char* folder = nullptr; ///< For the reports. With none, it is `reports` beside the game's saves.
        const char* root = nullptr;   ///< Where games' saves are, if not in the user's usual place.
        uint64_t number = 0;          ///< This launch's report. With 0, it follows from the time and is announced.
        uint32_t patience = 20;       ///< The seconds after which a game that hangs is ended; 0 for never.
        bool with_player = true;      ///< Without one, a launch knows nothing of those before it.
    };

    Crashes(const Crashes&) = delete;
    virtual ~Crashes() = default;

    /// Offers `session` its interfaces, and listens to its log. Call it before the session's `open`.
    void join(Session& session);

    /// The next crash has this cause, whatever it looks like. `message` is never freed.
    void foretell(abi::CrashCause cause, const char* message);

    /// A report's file is its number in hexadecimal, and this.
    static constexpr char suffix[] = ".report";

protected:
    /// `target` is never freed.
    Crashes(const Setup& setup, const char* target);

    /// True if the caller may fill `stack_` and must then call `report`. It is false once a crash has its report.
    [[nodiscard]] bool claim_crash();
    /// The same for a hang. It is false if the game has returned meanwhile.
    [[nodiscard]] bool claim_hang();
    /// A signal handler may call these three. `detail` is added to `message` in hexadecimal.
    void report(abi::CrashCause cause, std::string_view message, std::optional<uintptr_t> detail = {});
    /// A derived class calls it first as it is destroyed.
    void stop_watchdog() { watchdog_.reset(); }

    std::string folder_; ///< Empty if there is no such place.
    std::string device_;
    std::string home_; ///< The user's folder, if there is one. Its name is kept out of the log's paths.
    Stack stack_;

private:
    enum class State : uint8_t { idle, running, reporting, hung, crashed };

    /// Where a game's saves are, given its folder's name; empty if there is no such place.
    [[nodiscard]] virtual std::string place_of(const char* game) = 0;
    /// Installs the handlers, for a game on the calling thread. It is called again as the game starts.
    virtual void catch_crashes() = 0;
    /// From the watchdog's thread: has the game's thread reported, through `claim_hang`.
    virtual void report_hang() {}
    [[nodiscard]] virtual bool under_debugger() { return false; }

    // Files in `folder_`. A signal handler may call the first three.
    /// Makes the folder too, and replaces any such file.
    virtual void create(const char* name) = 0;
    virtual void append(std::span<const std::byte> bytes) = 0;
    /// False if any step failed.
    virtual bool finish() = 0;
    virtual void erase(const char* name) = 0;
    /// False if it is absent or cannot be read.
    [[nodiscard]] virtual bool load(const char* name, Buffer<std::byte>& bytes) = 0;
    virtual void each_name(void (*visit)(void* context, std::string_view name), void* context) = 0;
    /// Writes to standard error, from a signal handler.
    virtual void say(std::string_view text) = 0;

    void open(const char* game, const abi::CrashWriter* writer);
    void close(const abi::CrashWriter* writer);
    void enter(const abi::CrashWriter* writer, bool starting);
    void leave();
    void note_text(abi::PlayerText text);
    bool apologising();
    void list(abi::Array<uint64_t>* out);
    bool read(uint64_t number, abi::Bytes* out);
    void remove(uint64_t number);

    void write_log(LogLevel level, const char* line);
    [[nodiscard]] abi::Array<char> recent_log();
    void watch(uint32_t seconds);
    void set_mark(const char* name, bool present);

    static constexpr uint32_t log_size = 4096;

    Setup setup_;
    const char* target_;
    std::string announcement_;
    bool opened_ = false;
    std::atomic<const abi::CrashWriter*> writer_ = nullptr;
    std::atomic<State> state_ = State::idle;
    std::atomic<bool> starting_ = false;
    uint32_t busy_seconds_ = 0; ///< Since the watchdog last found the game idle.
    std::atomic<const char*> foretold_message_ = nullptr;
    abi::CrashCause foretold_cause_ = abi::CrashCause::abort;

    bool has_text_ = false;    ///< This launch may hold a player's text.
    bool marked_plain_ = true; ///< No launch so far has had any.
    bool apology_due_ = false;
    int64_t apology_end_ = 0;

    abi::Ref<abi::LogApi> log_;
    bool replaying_ = false;
    std::atomic<uint32_t> logged_ = 0; ///< All bytes so far, of which the ring has the last.
    std::atomic<char> log_ring_[log_size]{};
    char log_text_[log_size]{};

    Buffer<uint64_t> numbers_;
    Buffer<std::byte> bytes_;
    std::optional<Watchdog> watchdog_;
};

/// This system's.
[[nodiscard]] std::unique_ptr<Crashes> make_crashes(const Crashes::Setup& setup);

} // namespace pipit::platform

/// Makes one and joins it to `session`. A package without reports has another of these in base/optional_parts.cpp,
/// which gives null, so that none of this is linked.
extern "C" pipit::platform::Crashes* pipit_new_crashes(pipit::platform::Session* session,
                                                       const pipit::platform::Crashes::Setup* setup);

namespace pipit::platform {

/// A session's `Crashes`, if the package has reports. It must outlast the session's `close`.
class CrashCatcher {
public:
    void join(Session& session, const Crashes::Setup& setup) {
        if (with_reports) crashes_.emplace(pipit_new_crashes(&session, &setup));
    }

private:
    Part<std::unique_ptr<Crashes>, with_reports> crashes_;
};

} // namespace pipit::platform
