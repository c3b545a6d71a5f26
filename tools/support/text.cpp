#include "support/text.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>

#include "support/failure.hpp"

namespace pipit::tools {
namespace {

/// How many insertions, deletions, changes and swaps of neighbours turn `a` into `b`.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<size_t> above = row;
    for (size_t i = 1; i <= a.size(); ++i) {
        const std::vector<size_t> two_above = above;
        above = row;
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], two_above[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    return lower;
}

Names split(std::string_view text, std::string_view separators) {
    Names pieces;
    for (size_t start = 0; (start = text.find_first_not_of(separators, start)) != text.npos;) {
        const size_t end = text.find_first_of(separators, start);
        pieces.emplace_back(text.substr(start, end - start));
        start = end;
    }
    return pieces;
}

std::string join(const Names& names) {
    std::string list;
    for (const std::string& name : names) {
        if (!name.empty()) list += (list.empty() ? "" : ", ") + name;
    }
    return list;
}

std::optional<char32_t> take_character(std::string_view& text) {
    const std::string_view whole = text;
    text.remove_prefix(1);
    const auto lead = static_cast<uint8_t>(whole[0]);
    const auto size = static_cast<size_t>(std::countl_one(lead));
    if (size == 0) return lead;
    if (size == 1 || size > 4 || size > whole.size()) return {};

    char32_t character = lead & (0x7f >> size);
    for (const char next : whole.substr(1, size - 1)) {
        if ((next & 0xc0) != 0x80) return {};
        character = character << 6 | (next & 0x3f);
    }
    constexpr char32_t least_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
    if (character < least_of_size[size] || character > 0x10ffff || (character >= 0xd800 && character < 0xe000))
        return {};
    text = whole.substr(size);
    return character;
}

size_t valid_text_size(std::string_view text) {
    for (std::string_view rest = text; !rest.empty();) {
        const size_t place = text.size() - rest.size();
        if (take_character(rest).value_or(0) == 0) return place;
    }
    return text.size();
}

void append_character(std::string& text, char32_t character) {
    const int followers = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    constexpr char32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    text += static_cast<char>(lead[followers] | character >> 6 * followers);
    for (int i = followers - 1; i >= 0; --i) text += static_cast<char>(0x80 | (character >> 6 * i & 0x3f));
}

std::optional<size_t> nearest(std::string_view word, const Names& names) {
    constexpr size_t longest_slip = 64;
    if (word.size() > longest_slip) return {};
    const std::string lower = lower_case(word);
    std::optional<size_t> best;
    size_t best_distance = (lower.size() + 2) / 3 + 1;
    for (size_t i = 0; i < names.size(); ++i) {
        if (names[i].empty()) continue;
        const size_t distance = edit_distance(lower, lower_case(names[i]));
        if (distance < best_distance) best = i, best_distance = distance;
    }
    if (best || lower.size() < 3) return best;
    // Failing that, a shortened name: "fps" for "max_fps".
    const auto holder = std::find_if(names.begin(), names.end(),
                                     [&](const std::string& name) { return name.find(lower) != name.npos; });
    if (holder != names.end()) best = holder - names.begin();
    return best;
}

void fail_unknown(std::string_view word, const Names& names, std::string_view what) {
    if (const std::optional<size_t> near = nearest(word, names))
        fail("unknown {} '{}'; did you mean '{}'?", what, word, names[*near]);
    fail("unknown {} '{}'; choose from {}", what, word, join(names));
}

size_t choose(std::string_view word, const Names& names, std::string_view what) {
    const auto found = std::find(names.begin(), names.end(), word);
    if (found == names.end() || word.empty()) fail_unknown(word, names, what);
    return found - names.begin();
}

} // namespace pipit::tools
