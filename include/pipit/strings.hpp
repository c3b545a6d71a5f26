#pragma once

// The game's words in the player's language, from the gettext PO files among its assets.

#include <concepts>
#include <initializer_list>
#include <string_view>

#include <pipit/context.hpp>
#include <pipit/detail/table.hpp>

namespace pipit {

/// A message with its arguments filled in. It keeps up to 2,048 bytes, and allocates nothing.
class Phrase {
public:
    /// A whole number, or text.
    class Argument {
    public:
        template <std::integral Number>
        Argument(Number number) : number_(static_cast<int64_t>(number)), is_number_(true) {}
        template <std::convertible_to<std::string_view> Text>
        Argument(const Text& text) : text_(text) {}

    private:
        friend Phrase;
        std::string_view text_;
        int64_t number_ = 0;
        bool is_number_ = false;
    };

    /// Puts arguments in place of `{0}` to `{9}`, and of each `{}` in turn.
    Phrase(std::string_view pattern, std::initializer_list<Argument> arguments);

    /// It points into the phrase, so keep the `Phrase` and not the view.
    operator std::string_view() const { return {text_, size_}; }

private:
    char text_[2048];
    size_t size_ = 0;
};

/// One of the game's languages.
struct Language {
    std::string_view locale; ///< Such as "pt-BR".
    std::string_view name;   ///< As its speakers write it, ready to draw.
};

/// Translates messages. It is a view of the pack, and not state: make it afresh in `start` and in each tick.
/// What it gives is for drawing and measuring; `plain` gives text for other programs.
class Strings {
public:
    /// Leaves every message as it is.
    Strings() = default;
    /// In the language that the player chose, or else the device's, or else that of the source code.
    explicit Strings(const Context& ctx);

    /// A message: `tr("Play")`.
    [[nodiscard]] std::string_view operator()(std::string_view text) const { return find({}, text); }
    /// A message with arguments: `tr("Level {0} of {1}", level, count)`.
    [[nodiscard]] Phrase operator()(std::string_view text, const auto& first, const auto&... rest) const {
        return {find({}, text), {first, rest...}};
    }
    /// The form for a count, which is also argument 0: `tr.plural("{0} coin", "{0} coins", coins)`.
    [[nodiscard]] Phrase plural(std::string_view one, std::string_view many, int64_t count, const auto&... rest) const {
        return plural_in({}, one, many, count, rest...);
    }
    /// A message in a context, which tells two uses of a word apart: `tr.in("door", "Open")`.
    [[nodiscard]] Phrase in(std::string_view context, std::string_view text, const auto&... arguments) const {
        return {find(context, text), {arguments...}};
    }
    /// The form for a count, in a context.
    [[nodiscard]] Phrase plural_in(std::string_view context, std::string_view one, std::string_view many, int64_t count,
                                   const auto&... rest) const {
        return {find(context, one, many, count), {count, rest...}};
    }
    /// The same strings as their translator typed them, to share, copy or save: `tr.plain()("I scored {0}", score)`.
    [[nodiscard]] Strings plain() const;

    /// The language in use.
    [[nodiscard]] Language language() const { return language(language_); }
    /// True for Arabic, Hebrew and the like.
    [[nodiscard]] bool right_to_left() const;
    /// How many languages the game has, that of its source code included; 0 with no PO files.
    [[nodiscard]] uint32_t language_count() const;
    /// One of them, in the order of their locales.
    [[nodiscard]] Language language(uint32_t index) const;
    /// Saves the player's choice, which strings made from now on follow. An empty one follows the device again.
    static void choose(Context& ctx, std::string_view locale);

private:
    [[nodiscard]] std::string_view find(std::string_view context, std::string_view text) const {
        return find(context, text, text, 1);
    }
    [[nodiscard]] std::string_view find(std::string_view context, std::string_view one, std::string_view many,
                                        int64_t count) const;

    detail::Blob table_;
    uint32_t language_ = 0;
    bool plain_ = false;
};

} // namespace pipit
