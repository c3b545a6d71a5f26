#pragma once

// All of a game's translations, as one asset that starts with a `Header`.

#include <optional>

#include <pipit/base/hash.hpp>
#include <pipit/detail/table.hpp>

namespace pipit::kit::strings {

using detail::Table;

/// No file can have this name.
inline constexpr char asset_name[] = "?strings";
inline constexpr uint32_t asset_id = name_id(asset_name);
inline constexpr uint32_t no_language = UINT32_MAX;

/// A message is its plural forms with a zero between. If they were changed for drawing, this follows, and then the
/// forms as they were typed. An empty message has no translation.
inline constexpr char plain_follows = '\1';

struct Language {
    Table<char> locale;
    Table<char> name;
    Table<uint32_t> plural_rule;
    Table<uint32_t> messages;        ///< Where each starts, in the order of the keys, and where the last ends.
    uint32_t fallback = no_language; ///< Where to look next.
    uint32_t right_to_left = 0;
};

struct Header {
    Table<uint64_t> keys; ///< Sorted.
    Table<Language> languages;
    uint32_t source = 0; ///< The language of the game's code.
};

[[nodiscard]] inline uint64_t key_of(std::string_view context, std::string_view text) {
    return hash_bytes(std::as_bytes(std::span(text)), hash_bytes(std::as_bytes(std::span(context))));
}

/// A plural rule is steps for a stack, in postfix order. A step from `number` up pushes its distance from that.
enum Step : uint32_t {
    // clang-format off
    n, negate, select, times, divide, remainder, plus, minus, less, less_equal, greater, greater_equal, equal,
    not_equal, both, either, number,
    // clang-format on
};
inline constexpr size_t deepest_rule = 32;

/// Which form a rule gives for `count`.
[[nodiscard]] uint64_t plural_form(const detail::Blob& blob, Table<uint32_t> rule, uint64_t count);

/// Takes `{0}` to `{9}` or `{}` from the start of `text`, and gives its number. `unnumbered` counts each `{}`.
[[nodiscard]] std::optional<uint32_t> take_placeholder(std::string_view& text, uint32_t& unnumbered);

/// The parts of a locale such as "zh-Hant-TW", whose letters are in their usual case.
struct Locale {
    explicit Locale(std::string_view tag);

    /// How well text in `offered` suits a reader of this; 0 if it does not.
    [[nodiscard]] int match(const Locale& offered) const;

    std::string_view language;
    std::string_view script;
    std::string_view region;
};

} // namespace pipit::kit::strings
