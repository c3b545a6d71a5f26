#pragma once

#include <string_view>

namespace pipit::formats {

inline constexpr size_t max_game_id_size = 100;

/// True if `id` can name both an Android package and a folder on every system: two or more words with dots between,
/// each a letter and then letters, digits or '_'.
[[nodiscard]] constexpr bool is_game_id(std::string_view id) {
    const size_t first_dot = id.find('.');
    if (first_dot == id.npos || id.size() > max_game_id_size || id.back() == '.') return false;
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    char before = '.';
    for (const char c : id) {
        const bool is_letter = (c | 32) >= 'a' && (c | 32) <= 'z';
        if (!is_letter && (before == '.' || !(is_digit(c) || c == '_' || c == '.'))) return false;
        before = c;
    }
    // Windows takes these for devices, whatever follows the dot.
    const char letters[] = {static_cast<char>(id[0] | 32), static_cast<char>(id[1] | 32),
                            static_cast<char>(id[2] | 32)};
    const std::string_view start(letters, sizeof letters);
    if (first_dot == 3) return start != "con" && start != "prn" && start != "aux" && start != "nul";
    return first_dot != 4 || !is_digit(id[3]) || (start != "com" && start != "lpt");
}

} // namespace pipit::formats
