#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace pipit {

/// What `take_character` gives for bytes that are not text.
inline constexpr uint32_t not_utf8 = 0xfffd;

/// True if UTF-8 can hold it.
[[nodiscard]] constexpr bool is_character(uint32_t c) { return c < 0xd800 || (c >= 0xe000 && c <= 0x10ffff); }

/// True for the characters that command a terminal and draw nothing, such as a line's end, a tab or an escape.
[[nodiscard]] constexpr bool is_control(uint32_t c) { return c < ' ' || (c >= 0x7f && c < 0xa0); }

/// True for any byte of a character but its first.
[[nodiscard]] constexpr bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

/// Takes the first character from `text`, which is not empty.
constexpr uint32_t take_character(std::string_view& text) {
    const auto take = [&text] {
        const auto byte = static_cast<uint8_t>(text.front());
        text.remove_prefix(1);
        return byte;
    };
    const uint8_t lead = take();
    if (lead < 0x80) return lead;
    const int size = std::countl_one(lead);
    if (size < 2 || size > 4) return not_utf8;
    uint32_t character = lead & 0x7f >> size;
    for (int i = 1; i < size; ++i) {
        if (text.empty() || !continues_character(text.front())) return not_utf8;
        character = character << 6 | (take() & 0x3f);
    }
    constexpr uint32_t least[] = {0x80, 0x800, 0x10000};
    return character < least[size - 2] || !is_character(character) ? not_utf8 : character;
}

/// The bytes of one character.
struct Utf8 {
    /// `c` must pass `is_character`.
    constexpr explicit Utf8(uint32_t c) : size(1 + (c >= 0x80) + (c >= 0x800) + (c >= 0x10000)) {
        for (int i = size - 1; i > 0; --i, c >>= 6) bytes[i] = static_cast<char>(0x80 | (c & 0x3f));
        bytes[0] = static_cast<char>(size == 1 ? c : 0xff00 >> size | c);
    }
    constexpr operator std::string_view() const { return {bytes, size}; }

    char bytes[4]{};
    uint8_t size;
};

} // namespace pipit
