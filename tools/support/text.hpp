#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pipit::tools {

using Names = std::vector<std::string>;

/// With A to Z in lower case.
[[nodiscard]] std::string lower_case(std::string_view text);
/// The pieces between any of `separators`, without the empty ones.
[[nodiscard]] Names split(std::string_view text, std::string_view separators = " ");
/// The names that are not empty, with commas between.
[[nodiscard]] std::string join(const Names& names);

/// The number, if `word` is exactly a decimal one from `least` to `most`.
template <class Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view word, Number least, Number most) {
    if (word.starts_with('+')) word.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size() || !(number >= least && number <= most)) return {};
    return number;
}

/// Takes the first character from `text`, which must not be empty. A byte that is not UTF-8 is taken, and gives none.
std::optional<char32_t> take_character(std::string_view& text);
/// How many bytes at the start are UTF-8 with no NUL.
[[nodiscard]] size_t valid_text_size(std::string_view text);
/// Adds a character as UTF-8.
void append_character(std::string& text, char32_t character);

/// The place of the name that `word` is most likely a slip for, if any is near.
[[nodiscard]] std::optional<size_t> nearest(std::string_view word, const Names& names);
/// Fails, saying that `word` is an unknown `what` and suggesting one of `names`.
[[noreturn]] void fail_unknown(std::string_view word, const Names& names, std::string_view what);
/// The place of `word` among `names`, or else `fail_unknown`.
size_t choose(std::string_view word, const Names& names, std::string_view what);

} // namespace pipit::tools
