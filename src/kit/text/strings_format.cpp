#include "kit/text/strings_format.hpp"

#include <pipit/base/math.hpp>

namespace pipit::kit::strings {
namespace {

uint64_t apply(uint32_t step, uint64_t a, uint64_t b) {
    switch (step) {
        case times: return a * b;
        case divide: return b != 0 ? a / b : 0;
        case remainder: return b != 0 ? a % b : 0;
        case plus: return a + b;
        case minus: return a - b;
        case less: return a < b;
        case less_equal: return a <= b;
        case greater: return a > b;
        case greater_equal: return a >= b;
        case equal: return a == b;
        case not_equal: return a != b;
        case both: return a != 0 && b != 0;
        default: return a != 0 || b != 0;
    }
}

} // namespace

uint64_t plural_form(const detail::Blob& blob, Table<uint32_t> rule, uint64_t count) {
    uint64_t stack[deepest_rule]{};
    size_t size = 0;
    const auto pop = [&] { return stack[--size % deepest_rule]; };
    for (uint32_t i = 0; i < rule.count; ++i) {
        const uint32_t step = blob.at(rule, i);
        uint64_t value = step == n ? count : step - number;
        if (step == negate) {
            value = pop() == 0;
        } else if (step != n && step < number) {
            const uint64_t second = pop();
            const uint64_t first = pop();
            value = step != select ? apply(step, first, second) : pop() != 0 ? first : second;
        }
        stack[size++ % deepest_rule] = value;
    }
    return stack[0];
}

std::optional<uint32_t> take_placeholder(std::string_view& text, uint32_t& unnumbered) {
    if (text.starts_with("{}")) {
        text.remove_prefix(2);
        return unnumbered++;
    }
    if (text.size() < 3 || text[0] != '{' || text[1] < '0' || text[1] > '9' || text[2] != '}') return std::nullopt;
    const auto digit = static_cast<uint32_t>(text[1] - '0');
    text.remove_prefix(3);
    return digit;
}

Locale::Locale(std::string_view tag) {
    while (!tag.empty()) {
        const std::string_view part = tag.substr(0, tag.find_first_of("-_"));
        tag.remove_prefix(min(part.size() + 1, tag.size()));
        if (part.size() == 1) break; // An extension follows, such as the choice of calendar.
        std::string_view& field = language.empty() ? language : part.size() == 4 ? script : region;
        if (field.empty()) field = part;
    }
    // Older systems still report these codes.
    if (language == "iw") language = "he";
    if (language == "in") language = "id";
    if (language == "no") language = "nb";
    if (language == "zh" && script.empty())
        script = region == "TW" || region == "HK" || region == "MO" ? "Hant" : "Hans";
}

int Locale::match(const Locale& offered) const {
    const bool other_script = !script.empty() && !offered.script.empty() && script != offered.script;
    if (language != offered.language || other_script) return 0;
    return 1 + 4 * (script == offered.script) + 2 * (region == offered.region) + offered.region.empty();
}

} // namespace pipit::kit::strings
