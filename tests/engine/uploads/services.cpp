#include "engine/uploads/services.hpp"

#include <gmock/gmock.h>

namespace pipit::test {
namespace {

using testing::MatchesRegex;

constexpr char uuid[] = "[0-9a-f]{8}-[0-9a-f]{4}-[47][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}";
constexpr char utc_date[] = "[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}\\.[0-9]{3}Z";
constexpr char hex_address[] = "0x[0-9a-f]+";

void expect_form(const json& object, const char* key, const char* pattern) {
    EXPECT_THAT(object.at(key).get<std::string>(), MatchesRegex(pattern)) << key;
}

void check_sentry_event(const json& event) {
    expect_form(event, "timestamp", utc_date);
    expect_form(event, "level", "fatal|error|warning|info|debug");
    expect_form(event, "release", "[^/\\\n\t]{1,200}");
    expect_form(event, "dist", ".{1,64}");
    EXPECT_EQ(event.at("platform"), "native");
    for (const json& exception : event.at("exception").at("values")) {
        expect_form(exception, "type", ".+");
        expect_form(exception.at("mechanism"), "type", ".+");
        if (!exception.contains("stacktrace")) continue;
        EXPECT_FALSE(exception.at("stacktrace").at("frames").empty());
        for (const json& frame : exception.at("stacktrace").at("frames"))
            expect_form(frame, "instruction_addr", hex_address);
    }
    for (const json& image : event.at("debug_meta").at("images")) {
        expect_form(image, "type", "elf|pe|wasm");
        expect_form(image, "debug_id", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(-[0-9a-f]+)?");
        if (image.at("type") == "pe") expect_form(image, "debug_file", ".+");
        if (image.at("type") == "wasm") continue;
        expect_form(image, "image_addr", hex_address);
        EXPECT_TRUE(image.at("image_size").is_number());
    }
}

} // namespace

json read_batch(const std::string& body) {
    EXPECT_LE(body.size(), 65'536u);
    const json request = json::parse(body);
    EXPECT_EQ(request.at("api_key"), posthog_key);
    EXPECT_FALSE(request.at("batch").empty());
    for (const json& event : request.at("batch")) {
        EXPECT_NE(event.at("event"), "");
        expect_form(event, "distinct_id", uuid);
        expect_form(event, "uuid", uuid);
        expect_form(event, "timestamp", utc_date);
        expect_form(event.at("properties"), "$session_id", "[0-9a-f-]{14}7.*");
        EXPECT_EQ(event.at("properties").at("$geoip_disable"), true);
        EXPECT_EQ(event.at("properties").at("$process_person_profile"), false);
    }
    return request.at("batch");
}

Envelope read_envelope(const std::string& body) {
    size_t at = 0;
    const auto take = [&](size_t size) {
        EXPECT_EQ(body.at(at + size), '\n');
        return body.substr(std::exchange(at, at + size + 1), size);
    };
    const auto take_header = [&] { return json::parse(take(body.find('\n', at) - at)); };
    EXPECT_LE(body.size(), 20'000'000u);
    const json header = take_header();
    expect_form(header, "event_id", "[0-9a-f]{32}");
    expect_form(header, "sent_at", utc_date);

    Envelope envelope;
    while (at < body.size()) {
        const json item = take_header();
        const std::string payload = take(item.value("length", body.find('\n', at) - at));
        if (item.at("type") == "attachment") {
            expect_form(item, "filename", ".+");
            envelope.attachment = payload;
            continue;
        }
        EXPECT_EQ(item.at("type"), "event");
        EXPECT_TRUE(envelope.event.is_null()) << "an envelope has one event";
        EXPECT_LE(payload.size(), 1'000'000u);
        envelope.event = json::parse(payload);
    }
    EXPECT_EQ(envelope.event.at("event_id"), header.at("event_id"));
    check_sentry_event(envelope.event);
    return envelope;
}

} // namespace pipit::test
