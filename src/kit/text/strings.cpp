#include <pipit/strings.hpp>

#include <pipit/base/utf8.hpp>

#include "kit/text/strings_format.hpp"

namespace pipit {
namespace {

namespace format = kit::strings;

constexpr std::string_view choice_key = "pipit.language";

format::Header header_of(const detail::Blob& table) { return table.read<format::Header>(); }

format::Language record_of(const detail::Blob& table, uint32_t index) {
    return table.at(header_of(table).languages, index);
}

/// What comes before `mark`, which is then taken from `text` with the mark.
std::string_view take_until(std::string_view& text, char mark) {
    const std::string_view first = text.substr(0, text.find(mark));
    text.remove_prefix(min(first.size() + 1, text.size()));
    return first;
}

} // namespace

Phrase::Phrase(std::string_view pattern, std::initializer_list<Argument> arguments) {
    bool full = false;
    const auto add = [&](std::string_view text) {
        size_t size = full ? 0 : min(text.size(), sizeof text_ - size_);
        while (size > 0 && size < text.size() && continues_character(text[size])) --size;
        full = size < text.size() || full;
        if (size > 0) std::memcpy(text_ + size_, text.data(), size);
        size_ += size;
    };
    for (uint32_t unnumbered = 0; !pattern.empty();) {
        const std::string_view rest = pattern;
        const std::optional<uint32_t> index = format::take_placeholder(pattern, unnumbered);
        if (!index) take_character(pattern);
        if (!index || *index >= arguments.size()) {
            add({rest.data(), rest.size() - pattern.size()});
        } else if (const Argument& argument = arguments.begin()[*index]; argument.is_number_) {
            add(ShortText("%lld", static_cast<long long>(argument.number_)));
        } else {
            add(argument.text_);
        }
    }
}

Strings::Strings(const Context& ctx) : table_(ctx.assets.cooked(abi::AssetKind::strings, format::asset_id)) {
    if (language_count() == 0) return;
    language_ = header_of(table_).source;
    const std::string chosen = ctx.saves.get(choice_key, "");
    for (const std::string_view tag : {ctx.device.locale(), std::string_view(chosen)}) {
        const format::Locale wanted(tag);
        int best = 0;
        for (uint32_t i = 0; i < language_count(); ++i) {
            const std::string_view offered = language(i).locale;
            const int match = offered == tag ? INT32_MAX : wanted.match(format::Locale(offered));
            if (match > best) language_ = i;
            best = max(best, match);
        }
    }
}

Strings Strings::plain() const {
    Strings typed = *this;
    typed.plain_ = true;
    return typed;
}

bool Strings::right_to_left() const { return record_of(table_, language_).right_to_left != 0; }

uint32_t Strings::language_count() const { return header_of(table_).languages.count; }

Language Strings::language(uint32_t index) const {
    const format::Language record = record_of(table_, index);
    return {table_.text(record.locale), table_.text(record.name)};
}

void Strings::choose(Context& ctx, std::string_view locale) { ctx.saves.set(choice_key, locale); }

std::string_view Strings::find(std::string_view context, std::string_view one, std::string_view many,
                               int64_t count) const {
    const uint64_t amount = count < 0 ? 0 - static_cast<uint64_t>(count) : static_cast<uint64_t>(count);
    const detail::Table<uint64_t> keys = header_of(table_).keys;
    const uint64_t key = format::key_of(context, one);
    const uint32_t index = table_.partition_point(keys, [key](uint64_t other) { return other < key; });
    const bool known = index < keys.count && table_.at(keys, index) == key;

    for (uint32_t next = language_; known && next != format::no_language;) {
        const format::Language record = record_of(table_, next);
        next = record.fallback;
        const uint32_t start = table_.at(record.messages, index);
        std::string_view typed = table_.text({start, table_.at(record.messages, index + 1) - start});
        if (typed.empty()) continue;
        const std::string_view drawn = take_until(typed, format::plain_follows);
        std::string_view forms = plain_ && !typed.empty() ? typed : drawn;
        std::string_view form = take_until(forms, '\0');
        for (uint64_t skipped = format::plural_form(table_, record.plural_rule, amount); skipped > 0 && !forms.empty();
             --skipped)
            form = take_until(forms, '\0');
        return form;
    }
    return amount == 1 ? one : many;
}

} // namespace pipit
