#include "engine/reports/reports.hpp"

#include <algorithm>

#include <pipit/abi/crashes.hpp>

#include "engine/reports/tail.hpp"

namespace pipit::engine {
namespace {

using abi::CrashApi;
using formats::Report;
using recording::Parcel;
using recording::Tag;

static_assert(abi::max_crash_modules == Report::max_modules && abi::max_crash_frames == Report::max_frames);

class CrashReports final : public Reports {
public:
    CrashReports(abi::Ref<CrashApi> crashes, std::string_view game, const std::string& folder, Build build)
        : crashes_(crashes), game_(game), build_(build) {
        crashes_.call(&CrashApi::open, folder.c_str(), &writer_);
    }
    CrashReports(const CrashReports&) = delete;
    ~CrashReports() override { crashes_.call(&CrashApi::close, &writer_); }

private:
    void hear(Tag tag, std::span<const std::byte> body) override {
        const auto is_parcel = [&](Parcel kind) { return tag == Tag::parcel && static_cast<Parcel>(body[0]) == kind; };
        // A message may come from a text box of the system's. News of matches has other players' names and addresses,
        // except that which `start` sees.
        if (is_parcel(Parcel::pasted) || is_parcel(Parcel::messages) || (started_ && is_parcel(Parcel::match)))
            crashes_.call(&CrashApi::note_text, abi::PlayerText::entered);
        if (is_parcel(Parcel::saves) || tag == Tag::restore)
            crashes_.call(&CrashApi::note_text, abi::PlayerText::inherited);
        tail_.add(tag, body);
    }

    void hear_guess(std::span<const std::byte> body) override { tail_.add_guess(body); }
    void forget_guesses() override { tail_.forget_guesses(); }
    [[nodiscard]] bool wants_keyframe() const override { return tail_.wants_keyframe(); }

    void enter(Phase phase, uint64_t tick, const abi::InputFrame* input) override {
        if (input && std::ranges::any_of(input->players, &abi::PlayerInput::typed_size))
            crashes_.call(&CrashApi::note_text, abi::PlayerText::entered);
        started_ = true;
        phase_ = phase;
        tick_ = tick;
        crashes_.call(&CrashApi::enter, &writer_, phase == Phase::start);
    }

    void leave() override {
        crashes_.call(&CrashApi::leave);
        if (std::exchange(phase_, Phase::other) == Phase::tick) ++tick_;
    }

    void write(const abi::Crash* crash, abi::CrashWriter::Sink sink, void* context) const {
        Report report{.cause = crash->cause,
                      .phase = phase_,
                      .message = text_of(crash->message),
                      .id = crash->id,
                      .time = crash->time,
                      .tick = tick_,
                      .game = game_,
                      .code_id = build_.code_id,
                      .pack_id = build_.pack_id,
                      .target = text_of(crash->target),
                      .device = text_of(crash->device),
                      .may_hold_text = crash->may_hold_text,
                      .log = text_of(crash->log),
                      .recording = tail_.recording()};
        for (const auto& [name, build_id, load_address, size] : crash->modules)
            report.module_room[report.module_count++] = {text_of(name), build_id.span(), load_address, size};
        for (const auto& [module, address] : crash->stack) report.frame_room[report.frame_count++] = {module, address};
        formats::write_report(report, sink, context);
    }

    abi::Ref<CrashApi> crashes_;
    const abi::CrashWriter writer_{abi::thunk<&CrashReports::write>, this};
    std::string_view game_;
    Build build_;
    Tail tail_;
    Phase phase_ = Phase::other;
    uint64_t tick_ = 0;
    bool started_ = false;
};

} // namespace

[[gnu::weak]] Reports* pipit_new_reports(abi::Module* host, const std::string& game, const std::string& folder,
                                         const Build& build) {
    const auto crashes = abi::find<CrashApi>(host);
    if (!crashes) return nullptr;
    return new CrashReports(crashes, game, folder, build);
}

} // namespace pipit::engine
