#include "cook/characters.hpp"

#include <pipit/base/utf8.hpp>

#include "support/text.hpp"

namespace pipit::tools {
namespace {

bool is_printable(char32_t character) {
    constexpr char32_t byte_order_mark = 0xfeff;
    return !is_control(character) && character != byte_order_mark;
}

/// Takes an escape that starts with `prefix` and has at most `most` digits.
std::optional<char32_t> take_escape(std::string_view& text, std::string_view prefix, size_t most, int base = 16) {
    if (!text.starts_with(prefix)) return {};
    const std::string_view digits = text.substr(prefix.size(), most);
    uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error != std::errc() || value > 0x10ffff) return {};
    text.remove_prefix(end - text.data());
    return value;
}

std::optional<char32_t> take_character_escape(std::string_view& text) {
    if (const auto braced = take_escape(text, "\\u{", 8)) return braced;
    if (const auto wide = take_escape(text, "\\U", 8)) return wide;
    const std::optional<char32_t> unit = take_escape(text, "\\u", 4);
    if (!unit || *unit < 0xd800 || *unit >= 0xdc00) return unit;
    const char32_t low = take_escape(text, "\\u", 4).value_or(0); // JSON spells the rest as surrogate pairs.
    return 0x10000 + ((*unit & 0x3ff) << 10 | (low & 0x3ff));
}

std::string unescaped(std::string_view text) {
    std::string plain;
    for (size_t slash = 0; (slash = text.find('\\')) != text.npos;) {
        plain += text.substr(0, slash);
        text.remove_prefix(slash);
        if (const auto character = take_character_escape(text)) {
            append_character(plain, *character);
        } else if (const auto byte = take_escape(text, "\\x", 2)) {
            plain += static_cast<char>(*byte);
        } else if (const auto octal = take_escape(text, "\\", 3, 8)) {
            plain += static_cast<char>(*octal);
        } else {
            text.remove_prefix(text.starts_with("\\\\") ? 2 : 1);
        }
    }
    plain += text;
    return plain;
}

} // namespace

void add_characters(std::string_view text, Characters& characters) {
    const std::string plain = unescaped(text);
    for (std::string_view rest = plain; !rest.empty();) {
        const char32_t character = take_character(rest).value_or(0);
        if (character >= 0x80 && is_printable(character)) characters.insert(character);
    }
}

Characters project_characters(const Project& project) {
    Characters characters;
    const auto add_range = [&characters](CharacterRange range) {
        for (char32_t character = range.first; character <= range.last; ++character) {
            if (is_printable(character)) characters.insert(characters.end(), character);
        }
    };
    add_range({0, 0xff});
    for (const CharacterRange range : project.font_ranges) add_range(range);
    add_characters(project.settings.name, characters);
    for (const std::string& file : project.code_files())
        add_characters(text_of(read_file(project.path("src") / file)), characters);
    return characters;
}

} // namespace pipit::tools
