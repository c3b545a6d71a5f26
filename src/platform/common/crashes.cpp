#include "platform/common/crashes.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include <pipit/base/hash.hpp>
#include <pipit/base/math.hpp>
#include <pipit/base/utf8.hpp>

#include "platform/common/session.hpp"

namespace pipit::platform {
namespace {

using abi::CrashCause;

/// An empty file that says that a crash has had no apology.
constexpr char unseen_mark[] = "unseen";
/// One that says that the saves hold no typed or pasted text. If it is lost, they are taken to hold some.
constexpr char plain_mark[] = "no-text";
/// One that overrules it, since a launch that cannot read the saves takes them to be empty.
constexpr char text_mark[] = "text";

constexpr int64_t second = 1'000'000'000;
constexpr int64_t apology_length = 5 * second;
/// A hang is reported this early, since a player or the system may end the game: Android offers to after five seconds.
constexpr uint32_t suspicion_seconds = 4;
/// A game has so many times as long in `start`, where it loads.
constexpr uint32_t starting_allowance = 6;
constexpr size_t number_digits = 16;

/// Text that is put together without allocating. What does not fit is left out.
class Line {
public:
    Line& add(std::string_view text) {
        for (const char c : text.substr(0, sizeof text_ - 1 - size_)) text_[size_++] = c;
        return *this;
    }
    Line& add_hex(uint64_t number, size_t fewest_digits) {
        for (size_t digit = number_digits; digit-- > 0;) {
            if (digit < fewest_digits || number >> 4 * digit != 0)
                add({&"0123456789abcdef"[number >> 4 * digit & 15], 1});
        }
        return *this;
    }
    [[nodiscard]] const char* c_str() const { return text_; }
    [[nodiscard]] abi::Array<char> array() const { return {text_, size_}; }

private:
    char text_[256]{};
    uint32_t size_ = 0;
};

Line name_of(uint64_t number) { return Line().add_hex(number, number_digits).add(Crashes::suffix); }

std::optional<uint64_t> number_of(std::string_view name) {
    uint64_t number = 0;
    for (const char c : name.substr(0, number_digits))
        number = number << 4 | static_cast<uint64_t>((c >= 'a' ? c - 'a' + 10 : c - '0') & 15);
    return name == name_of(number).c_str() ? std::optional(number) : std::nullopt;
}

bool is_separator(char c) { return c == '/' || c == '\\'; }

/// Puts ~ wherever a path in `text` has the name of the folder `home`. It gives what is left of `text`.
std::string_view hide_user(std::span<char> text, std::string_view home) {
    while (!home.empty() && is_separator(home.back())) home.remove_suffix(1);
    const std::string_view user = home.substr(home.find_last_of("/\\") + 1);
    size_t size = 0;
    for (std::string_view rest(text.data(), text.size()); !rest.empty();) {
        const char after = rest.size() > user.size() ? rest[user.size()] : '\n';
        const bool named = !user.empty() && size > 0 && is_separator(text[size - 1]) && rest.starts_with(user) &&
                           (after < 'a' || after > 'z');
        text[size++] = named ? '~' : rest.front();
        rest.remove_prefix(named ? user.size() : 1);
    }
    return {text.data(), size};
}

/// With ? for each character that could command a terminal.
std::string without_escapes(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const uint32_t c = take_character(text);
        const bool commands = is_control(c) && c != '\n' && c != '\t';
        safe += std::string_view(Utf8(commands ? '?' : c));
    }
    return safe;
}

uint64_t microseconds_since_1970() {
    using namespace std::chrono;
    return static_cast<uint64_t>(duration_cast<microseconds>(system_clock::now().time_since_epoch()).count());
}

} // namespace

Crashes::Crashes(const Setup& setup, const char* target)
    : folder_(setup.folder ? setup.folder : ""), setup_(setup), target_(target) {}

void Crashes::join(Session& session) {
    static constexpr abi::LogApi log{.write = abi::thunk<&Crashes::write_log>};
    static constexpr abi::CrashApi crashes{.open = abi::thunk<&Crashes::open>,
                                           .close = abi::thunk<&Crashes::close>,
                                           .enter = abi::thunk<&Crashes::enter>,
                                           .leave = abi::thunk<&Crashes::leave>,
                                           .note_text = abi::thunk<&Crashes::note_text>,
                                           .apologising = abi::thunk<&Crashes::apologising>};
    static constexpr abi::ReportsApi reports{
        .list = abi::thunk<&Crashes::list>, .read = abi::thunk<&Crashes::read>, .remove = abi::thunk<&Crashes::remove>};
    abi::Launch launch;
    abi::find<abi::PlatformApi>(&session).call(&abi::PlatformApi::launch, &launch);
    replaying_ = launch.replay_name != nullptr;
    log_ = abi::find<abi::LogApi>(&session);
    session.offer(abi::LogApi::id, {&log, this});
    session.offer(abi::CrashApi::id, {&crashes, this});
    session.offer(abi::ReportsApi::id, {&reports, this});
}

void Crashes::open(const char* game, const abi::CrashWriter* writer) {
    if (!writer_) writer_ = writer;
    if (std::exchange(opened_, true)) return;

    if (const std::string place = folder_.empty() ? place_of(game) : ""; !place.empty()) folder_ = place + "/reports";
    const bool announces = setup_.number == 0;
    if (announces) setup_.number = microseconds_since_1970();
    // The `pipit` command keeps its own folder in bounds.
    if (!setup_.folder) {
        const bool with_player = std::exchange(setup_.with_player, true);
        abi::Array<uint64_t> numbers;
        list(&numbers);
        setup_.with_player = with_player;
        for (uint32_t i = 0; i + abi::ReportsApi::max_reports < numbers.count; ++i) remove(numbers[i]);
        // Even if the clock has been put back.
        if (numbers.count > 0) setup_.number = max(setup_.number, numbers[numbers.count - 1] + 1);
    }
    if (announces) announcement_ = "crash report: " + folder_ + '/' + name_of(setup_.number).c_str() + '\n';
    if (setup_.with_player) {
        marked_plain_ = load(plain_mark, bytes_) && !load(text_mark, bytes_);
        apology_due_ = load(unseen_mark, bytes_);
    }
    catch_crashes();
    if (setup_.patience > 0) watchdog_.emplace([this](uint32_t seconds) { watch(seconds); });
}

void Crashes::close(const abi::CrashWriter* writer) { writer_.compare_exchange_strong(writer, nullptr); }

void Crashes::enter(const abi::CrashWriter* writer, bool starting) {
    if (starting) catch_crashes();
    // By now, whatever an earlier launch left has been noted.
    if (!starting && !has_text_ && !std::exchange(marked_plain_, true)) set_mark(plain_mark, true);
    writer_ = writer;
    starting_ = starting;
    if (watchdog_) watchdog_->note_progress();
    State idle = State::idle;
    state_.compare_exchange_strong(idle, State::running);
}

void Crashes::leave() {
    // While another thread writes a report, this one waits and so leaves the recording alone.
    State before = state_;
    while (before == State::reporting ||
           (before != State::crashed && !state_.compare_exchange_weak(before, State::idle)))
        before = state_;
    if (before != State::hung) return;
    remove(setup_.number);
    set_mark(unseen_mark, apology_due_);
    log_.call(&abi::LogApi::write, LogLevel::warning, "the game stood still for several seconds in one call");
}

void Crashes::note_text(abi::PlayerText text) {
    if (text == abi::PlayerText::inherited && marked_plain_) return;
    if (std::exchange(has_text_, true)) return;
    set_mark(plain_mark, false); // This works on a full disk too.
    set_mark(text_mark, true);
}

bool Crashes::apologising() {
    if (std::exchange(apology_due_, false)) {
        set_mark(unseen_mark, false);
        apology_end_ = steady_time() + apology_length;
    }
    if (apology_end_ != 0 && steady_time() > apology_end_) apology_end_ = 0;
    return apology_end_ != 0;
}

void Crashes::list(abi::Array<uint64_t>* out) {
    numbers_.clear();
    const auto insert = [](void* context, std::string_view name) {
        Buffer<uint64_t>& numbers = *static_cast<Buffer<uint64_t>*>(context);
        const std::optional<uint64_t> number = number_of(name);
        if (!number) return;
        numbers.push_back(*number);
        for (size_t i = numbers.size() - 1; i > 0 && numbers[i - 1] > numbers[i]; --i)
            std::swap(numbers[i - 1], numbers[i]);
    };
    if (setup_.with_player && !folder_.empty()) each_name(insert, &numbers_);
    *out = abi::array_of(numbers_);
}

bool Crashes::read(uint64_t number, abi::Bytes* out) {
    if (!load(name_of(number).c_str(), bytes_)) return false;
    *out = abi::array_of(bytes_);
    return true;
}

void Crashes::remove(uint64_t number) { erase(name_of(number).c_str()); }

void Crashes::foretell(CrashCause cause, const char* message) {
    const char* none = nullptr;
    if (foretold_message_.compare_exchange_strong(none, message)) foretold_cause_ = cause;
}

bool Crashes::claim_crash() {
    // The process must not end while another thread is writing. That one may itself be stuck, or may be this one.
    const int64_t limit = steady_time() + 2 * second;
    for (State before = state_; before != State::crashed && steady_time() < limit; before = state_) {
        if (before == State::reporting || !state_.compare_exchange_weak(before, State::reporting)) continue;
        if (before != State::hung || !foretold_message_ || foretold_cause_ != CrashCause::hang) {
            stack_.clear();
            return true;
        }
        // The watchdog is ending the game, and the hang's report has the better stack.
        state_ = State::crashed;
        say(announcement_);
    }
    return false;
}

bool Crashes::claim_hang() {
    State running = State::running;
    if (!state_.compare_exchange_strong(running, State::reporting)) return false;
    stack_.clear();
    return true;
}

void Crashes::report(CrashCause cause, std::string_view message, std::optional<uintptr_t> detail) {
    const bool ends = cause != CrashCause::hang;
    Line text;
    if (const char* foretold = foretold_message_; foretold && ends) {
        cause = foretold_cause_;
        text.add(foretold);
    } else {
        text.add(message);
        if (detail) text.add(" 0x").add_hex(*detail, 1);
    }
    const uint64_t now = microseconds_since_1970();
    const abi::Crash crash{.cause = cause,
                           .message = text.array(),
                           .id = scramble(now ^ scramble(static_cast<uint64_t>(steady_time()))),
                           .time = now / 1'000'000,
                           .target = abi::array_of(std::string_view(target_)),
                           .device = abi::array_of(device_),
                           .modules = stack_.modules(),
                           .stack = stack_.frames(),
                           .log = recent_log(),
                           .may_hold_text = has_text_};
    if (const abi::CrashWriter* writer = writer_; writer && !folder_.empty()) {
        create(name_of(setup_.number).c_str());
        const auto sink = [](void* self, const abi::Bytes* bytes) {
            static_cast<Crashes*>(self)->append(bytes->span());
        };
        writer->write(writer->self, &crash, sink, this);
        const bool written = finish();
        set_mark(unseen_mark, true);
        if (ends) say(written ? std::string_view(announcement_) : "error: the crash report cannot be written\n");
    }
    state_ = ends ? State::crashed : State::hung;
}

void Crashes::write_log(LogLevel level, const char* line) {
    const std::string_view prefix = level == LogLevel::error     ? "error: "
                                    : level == LogLevel::warning ? "warning: "
                                                                 : "";
    const std::string_view text = line;
    uint32_t at = logged_.fetch_add(static_cast<uint32_t>(prefix.size() + text.size() + 1));
    for (const std::string_view part : {prefix, text, std::string_view("\n")}) {
        for (const char c : part) log_ring_[at++ % log_size].store(c, std::memory_order_relaxed);
    }
    // A game may log the text in its input or saves, and a report's are a stranger's.
    log_.call(&abi::LogApi::write, level, replaying_ ? without_escapes(text).c_str() : line);
}

abi::Array<char> Crashes::recent_log() {
    const uint32_t end = logged_;
    const uint32_t size = min(end, log_size);
    for (uint32_t i = 0; i < size; ++i) log_text_[i] = log_ring_[(end - size + i) % log_size];
    const std::string_view text = hide_user({log_text_, size}, home_);
    return abi::array_of(end > size ? text.substr(text.find('\n') + 1) : text);
}

void Crashes::watch(uint32_t seconds) {
    const State state = state_;
    // `seconds` may be those of a rest that has ended since they were read.
    busy_seconds_ = state == State::idle ? 0 : busy_seconds_ + 1;
    seconds = min(seconds, busy_seconds_);
    if (starting_) seconds /= starting_allowance;
    if (seconds < min(suspicion_seconds, setup_.patience) || state == State::idle || state == State::crashed) return;
    if (under_debugger()) return;
    if (state == State::running) report_hang();
    // It has had a second to write the report.
    if (seconds < setup_.patience + (state == State::running)) return;
    say("error: the game has not returned for too long; look for an endless loop\n");
    foretell(CrashCause::hang, "the game has not returned");
    std::abort();
}

void Crashes::set_mark(const char* name, bool present) {
    if (!setup_.with_player || folder_.empty()) return;
    if (!present) return erase(name);
    create(name);
    finish();
}

} // namespace pipit::platform

using namespace pipit::platform;

[[gnu::weak]] Crashes* pipit_new_crashes(Session* session, const Crashes::Setup* setup) {
    std::unique_ptr<Crashes> crashes = make_crashes(*setup);
    crashes->join(*session);
    return crashes.release();
}
