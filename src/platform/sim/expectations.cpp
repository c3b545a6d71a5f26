#include "platform/sim/expectations.hpp"

#include <algorithm>
#include <compare>
#include <cstdlib>

#include <pipit/base/format.hpp>

#include "platform/sim/screen_text.hpp"

namespace pipit::platform {
namespace {

using abi::ProbesApi;

bool is_about_sound(const Step& step) {
    return step.kind == StepKind::expect_sound || step.kind == StepKind::expect_playing;
}

std::optional<double> parse_real(const std::string& text) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    return !text.empty() && *end == 0 ? std::optional(number) : std::nullopt;
}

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

struct Value {
    std::string name;
    std::string text;
    std::optional<double> number; ///< Unless it is a text.
};

/// The game's own come first, and so hide the engine's.
std::vector<Value> exposed_values(abi::Ref<ProbesApi> probes) {
    std::vector<Value> values;
    const auto take = [](void* self, const abi::ExposedValue* value) {
        Value& copy = static_cast<std::vector<Value>*>(self)->emplace_back();
        copy.name.assign(value->name.begin(), value->name.end());
        copy.text.assign(value->text.begin(), value->text.end());
        if (!value->is_text) copy.number = value->number;
    };
    const abi::ValueSink sink{take, &values};
    probes.call(&ProbesApi::expose, &sink);
    values.push_back({"paused", probes.call(&ProbesApi::local)->paused ? "true" : "false"});
    return values;
}

/// A script's 0.1 means the `float` that is nearest to it as much as the `double`.
std::partial_ordering compare(double found, double wanted) {
    constexpr double exact_in_float = 1 << 24;
    const bool as_float = wanted > -exact_in_float && wanted < exact_in_float && static_cast<float>(wanted) == found;
    return as_float ? std::partial_ordering::equivalent : found <=> wanted;
}

bool satisfies(std::partial_ordering order, Comparison comparison) {
    switch (comparison) {
        case Comparison::equal: return std::is_eq(order);
        case Comparison::unequal: return std::is_neq(order);
        case Comparison::less: return std::is_lt(order);
        case Comparison::at_most: return std::is_lteq(order);
        case Comparison::more: return std::is_gt(order);
        case Comparison::at_least: return std::is_gteq(order);
    }
    return false;
}

} // namespace

Expectations::Expectations(std::span<const Step> script, SimulatedServices& services)
    : services_(services), listening_(std::ranges::any_of(script, is_about_sound)) {}

void Expectations::watch(abi::Ref<abi::EngineApi> engine, abi::Ref<ProbesApi> probes) {
    engine_ = engine;
    probes_ = probes;
    voices_.clear();
    listen();
}

void Expectations::listen() {
    if (!listening_ || !probes_) return;
    abi::VoiceProbe room[abi::max_voices];
    const std::span voices(room, probes_.call(&ProbesApi::voices, &room[0]));
    for (const abi::VoiceProbe& voice : voices) {
        const bool is_new = std::ranges::find(voices_, voice.voice, &abi::VoiceProbe::voice) == voices_.end();
        if (is_new && std::ranges::find(started_, voice.sound) == started_.end()) started_.push_back(voice.sound);
    }
    voices_.assign(voices.begin(), voices.end());
}

std::string Expectations::problem(const Step& step) const {
    if (step.kind == StepKind::expect_service) return services_.problem(step);
    if (step.kind == StepKind::expect_save) return save_problem(step);
    if (!probes_) return "this build of the engine does not let a script see into the game";
    if (is_about_sound(step)) return sound_problem(step);
    return step.kind == StepKind::expect_value ? value_problem(step) : text_problem(step);
}

void Expectations::note_checked(const Step& step) {
    if (step.kind == StepKind::expect_service) services_.note_checked(step);
    if (step.kind == StepKind::expect_sound)
        std::erase_if(started_, [&step](uint32_t sound) { return step.key.empty() || sound == name_id(step.key); });
}

std::string Expectations::save_problem(const Step& step) const {
    const abi::SaveKey key = abi::array_of(step.key);
    abi::SaveValue value;
    engine_.call(&abi::EngineApi::stored, &key, &value);
    const bool exists = value.type != abi::SaveType::none;
    const std::string found = exists ? words_for(value) : "";

    // So that 0.5 and 0.50 are one number.
    const std::optional<double> real = value.type == abi::SaveType::real ? parse_real(step.text) : std::nullopt;
    const bool any_value = step.code == 0;
    if (exists == step.on && (any_value || found == (real ? format("%.6g", *real) : step.text))) return "";

    const std::string wanted = !step.on ? "none" : any_value ? "there" : "'" + step.text + "'";
    return "expected the save '" + step.key + "' to be " + wanted + ", but found " +
           (exists ? "'" + found + "'" : "none");
}

std::string Expectations::value_problem(const Step& step) const {
    const std::vector<Value> values = exposed_values(probes_);
    const auto value = std::ranges::find(values, step.key, &Value::name);
    if (value == values.end()) {
        std::string names;
        for (const Value& other : values) names += (names.empty() ? "" : ", ") + other.name;
        return "the game exposes no '" + step.key + "', only " + names + "; add it to Game::expose";
    }
    const auto comparison = static_cast<Comparison>(step.code);
    const std::optional<double> number = parse_real(step.text);
    if (value->number ? !number : comparison > Comparison::unequal) {
        return "'" + step.key + "' is " +
               (value->number ? "a number, and '" + step.text + "' is not" : "no number, so only == and != suit it");
    }
    if (satisfies(value->number ? compare(*value->number, *number) : value->text <=> step.text, comparison)) return "";
    return format("expected %s %s %s, but it is %s", step.key.c_str(), comparison_signs[step.code], step.text.c_str(),
                  (value->number ? format("%.15g", *value->number) : "'" + value->text + "'").c_str());
}

std::string Expectations::sound_problem(const Step& step) const {
    const auto is_named = [&step](uint32_t sound) { return step.key.empty() || sound == name_id(step.key); };
    const auto plays = [&](const abi::VoiceProbe& voice) { return voice.playing && is_named(voice.sound); };
    const bool by_start = step.kind == StepKind::expect_sound;
    if ((by_start ? std::ranges::any_of(started_, is_named) : std::ranges::any_of(voices_, plays)) == step.on)
        return "";
    const std::string sound = !step.key.empty() ? step.key + (step.on ? "" : " not") : step.on ? "a sound" : "no sound";
    return "expected " + sound + (by_start ? " to have started since the last such check" : " to be playing");
}

std::string Expectations::text_problem(const Step& step) const {
    const ScreenText screen(probes_);
    if (screen.find(step.text).has_value() == step.on) return "";
    return format("expected %s\"%s\" on the screen, which shows %s", step.on ? "" : "no ", step.text.c_str(),
                  screen.describe().c_str());
}

} // namespace pipit::platform
