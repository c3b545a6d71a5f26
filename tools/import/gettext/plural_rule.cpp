// Turns the C expression of a `Plural-Forms` field into steps for a stack.

#include <algorithm>

#include "import/gettext/catalog.hpp"
#include "kit/text/strings_format.hpp"
#include "support/failure.hpp"

namespace pipit::tools::gettext {
namespace {

using enum kit::strings::Step;

struct Operator {
    std::string_view sign;
    int precedence;
    uint32_t step;
};

/// A sign comes before any that it starts with.
constexpr Operator operators[] = {
    {"||", 1, either},
    {"&&", 2, both},
    {"==", 3, equal},
    {"!=", 3, not_equal},
    {"<=", 4, less_equal},
    {">=", 4, greater_equal},
    {"<", 4, less},
    {">", 4, greater},
    {"+", 5, plus},
    {"-", 5, minus},
    {"*", 6, times},
    {"/", 6, divide},
    {"%", 6, kit::strings::remainder},
};

class Parser {
public:
    explicit Parser(std::string_view text) : text_(text) {}

    PluralRule rule() {
        require("nplurals=");
        const uint32_t forms = whole_number();
        require(";plural=");
        expression();
        if (!text_.empty()) require(";"); // As in gettext, anything may follow.
        return {forms, std::move(steps_)};
    }

private:
    [[noreturn]] void reject() const {
        fail("Plural-Forms cannot be read at '{}'; it looks like \"nplurals=2; plural=n != 1;\"", text_.substr(0, 24));
    }
    bool take(std::string_view sign) {
        if (!text_.starts_with(sign)) return false;
        text_.remove_prefix(sign.size());
        return true;
    }
    void require(std::string_view sign) {
        if (!take(sign)) reject();
    }
    uint32_t whole_number() {
        const std::string_view digits = text_.substr(0, text_.find_first_not_of("0123456789"));
        const std::optional<uint32_t> value = parse_number<uint32_t>(digits, 0, INT32_MAX);
        if (!value) reject();
        text_.remove_prefix(digits.size());
        return *value;
    }

    void add(uint32_t step, size_t operands) {
        steps_.push_back(step);
        stack_ = stack_ + 1 - operands;
        if (stack_ > kit::strings::deepest_rule) fail("Plural-Forms is nested too deeply");
    }

    void expression() {
        binary(1);
        if (!take("?")) return;
        expression();
        require(":");
        expression();
        add(kit::strings::select, 3);
    }

    void binary(int least_precedence) {
        operand();
        for (;;) {
            const auto* found = std::ranges::find_if(operators, [&](auto& o) { return text_.starts_with(o.sign); });
            if (found == std::end(operators) || found->precedence < least_precedence) return;
            take(found->sign);
            binary(found->precedence + 1);
            add(found->step, 2);
        }
    }

    void operand() {
        if (take("!")) {
            operand();
            add(negate, 1);
        } else if (take("(")) {
            expression();
            require(")");
        } else {
            add(take("n") ? n : number + whole_number(), 0);
        }
    }

    std::string_view text_;
    std::vector<uint32_t> steps_;
    size_t stack_ = 0;
};

} // namespace

PluralRule read_plural_rule(std::string_view field) {
    constexpr size_t longest = 1000; // It bounds the parser's own recursion too.
    std::string text(field);
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
    if (text.empty())
        fail("the header has no Plural-Forms, which plural messages need; set the language in the editor");
    if (text.size() > longest) fail("Plural-Forms has more than {} characters", longest);
    PluralRule rule = Parser(text).rule();

    const detail::Blob steps(std::as_bytes(std::span(rule.steps)));
    for (uint64_t count = 0; count <= 1000; ++count) {
        const uint64_t form = kit::strings::plural_form(steps, {0, static_cast<uint32_t>(rule.steps.size())}, count);
        if (form >= rule.forms)
            fail("Plural-Forms gives form {} for n = {}, but nplurals is {}", form, count, rule.forms);
    }
    return rule;
}

} // namespace pipit::tools::gettext
