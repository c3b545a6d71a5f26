#include "engine/uploads/requests.hpp"

#include <algorithm>

#include "engine/uploads/json.hpp"

namespace pipit::engine {
namespace {

using Type = abi::EventValue::Type;

/// A name with $ would tell PostHog to do something, such as join two players.
bool is_name(std::string_view name) { return !name.empty() && name.size() <= abi::max_event_text && name[0] != '$'; }

/// Why the event is refused, or null.
const char* problem_with(std::string_view name, const abi::Array<abi::EventValue>& values) {
    static constexpr char bad_name[] = "a name has from 1 to 200 bytes, and does not start with $";
    if (!is_name(name)) return bad_name;
    if (name == "game_opened" || name == "play_time") return "Pipit sends an event of that name; choose another";
    if (values.count > abi::max_event_values) return "an event has at most 32 values";
    for (const abi::EventValue& value : values) {
        const std::string_view key = text_of(value.name);
        if (!is_name(key)) return bad_name;
        if (key == "country" || key == "distinct_id" || key == "token")
            return "no value can be named country, distinct_id or token; choose another name";
        if (value.text.count > abi::max_event_text) return "a value's text has at most 200 bytes";
    }
    return nullptr;
}

} // namespace

void UploadRequests::find(abi::InterfaceId id, abi::Interface* out) {
    static constexpr abi::UploadsApi table{.event = abi::thunk<&UploadRequests::event>,
                                           .consent = abi::thunk<&UploadRequests::consent>,
                                           .answer = abi::thunk<&UploadRequests::answer>,
                                           .recipient = abi::thunk<&UploadRequests::recipient>};
    if (id == abi::UploadsApi::id) *out = {&table, this};
}

void UploadRequests::clear() {
    events.clear();
    count_ = 0;
    consents[0] = consents[1] = with_text = std::nullopt;
}

void UploadRequests::event(const abi::Array<char>* name, const abi::Array<abi::EventValue>* values) {
    if (settings_.url(Upload::statistics).empty()) return;
    const char* problem =
        count_ == abi::max_events_in_tick ? "a tick has at most 64 events" : problem_with(text_of(*name), *values);
    if (problem) {
        const auto shown = static_cast<int>(std::min(name->count, 40u));
        if (!std::exchange(complained_, true))
            log_.error("the event '%.*s' is left out of the statistics: %s", shown, shown ? name->data : "", problem);
        return;
    }
    ++count_;
    Json json(events);
    json.text("event", text_of(*name)).end("\n");
    for (const abi::EventValue& value : *values) {
        const std::string_view key = text_of(value.name);
        switch (value.type) {
            case Type::boolean: json.flag(key, value.integer != 0); break;
            case Type::integer: json.integer(key, value.integer); break;
            case Type::real: json.real(key, value.real, 7); break;
            case Type::precise_real: json.real(key, value.real, 15); break;
            case Type::text: json.text(key, text_of(value.text)); break;
        }
    }
    json.end("\n");
}

void UploadRequests::consent(Upload kind, bool granted) {
    if (kind <= Upload::crash_reports) consents[static_cast<size_t>(kind)] = granted;
}

void UploadRequests::recipient(Upload kind, abi::Array<char>* out) const {
    const auto host = kind <= Upload::crash_reports ? formats::upload_host(settings_.url(kind)) : std::nullopt;
    if (host) *out = abi::array_of(host->name);
}

} // namespace pipit::engine
