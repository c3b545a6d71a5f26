#include "cook/strings.hpp"

#include <algorithm>

#include "cook/blob_writer.hpp"
#include "cook/shaper.hpp"
#include "import/gettext/catalog.hpp"
#include "kit/text/marks.hpp"
#include "kit/text/strings_format.hpp"
#include "support/installation.hpp"
#include "support/locale.hpp"

namespace pipit::tools {
namespace {

using abi::AssetKind;
using gettext::Catalog;
using gettext::Message;
namespace format = kit::strings;

struct Language {
    std::string name;
    gettext::PluralRule rule;
    std::map<uint64_t, Message> messages;
};

bool is_po(const AssetFile& asset) { return suffix_of(asset.name) == ".po"; }

/// A file is named for its language, or says so in its header, or lies in a folder that is named for it.
std::string locale_of(const AssetFile& asset, const Catalog& catalog) {
    const fs::path path = asset.name;
    std::string named = normal_locale(path.stem().string());
    std::string stated = normal_locale(catalog.field("language"));
    const auto language = [](const std::string& locale) { return format::Locale(locale).language; };
    if (!stated.empty() && language(named) == language(stated)) return named.size() > stated.size() ? named : stated;
    if (!stated.empty() && !native_name(named).empty())
        fail("{}: the header's Language is {}, but the file is named for {}; change one", catalog.header_place, stated,
             named);
    if (!stated.empty()) return stated;
    if (!native_name(named).empty()) return named;
    for (const fs::path& folder : path.parent_path()) {
        if (std::string locale = normal_locale(folder.string()); !native_name(locale).empty()) return locale;
    }
    fail("{}: its language is not known; add a line such as \"Language: pt_BR\\n\" to its header",
         catalog.header_place);
}

/// A bit for each argument that a text uses.
uint32_t arguments_in(std::string_view text) {
    uint32_t used = 0;
    for (uint32_t unnumbered = 0; !text.empty();) {
        const std::optional<uint32_t> index = format::take_placeholder(text, unnumbered);
        if (index) used |= 1u << std::min(*index, 31u);
        if (!index) text.remove_prefix(1);
    }
    return used;
}

void check(const Message& message) {
    // An id with no placeholder may be a key, which says nothing of the arguments. A plural form may spell its count.
    const uint32_t given = arguments_in(message.id) | arguments_in(message.plural_id.value_or(""));
    const uint32_t count = message.plural_id ? 1 : 0;
    for (const std::string& form : message.forms) {
        if (std::ranges::any_of(form, [](uint8_t c) { return c < ' ' && c != '\n' && c != '\t' && c != '\r'; }))
            fail("{}: the translation holds a control character; remove it", message.place);
        const uint32_t used = arguments_in(form);
        const uint32_t differing = given == 0 ? 0 : (used ^ given) & ~count;
        if (differing == 0) continue;
        const int index = std::countr_zero(differing);
        fail("{}: the translation {} {{{}}}, which the msgid {}", message.place, used >> index & 1 ? "has" : "lacks",
             index, used >> index & 1 ? "lacks" : "has");
    }
}

class Translations {
public:
    explicit Translations(const Ingredients& from) : from_(from) {
        for (const AssetFile& asset : from.assets) {
            if (is_po(asset)) add(asset);
        }
        languages_[source_];
        add_fonts();
    }

    Cooked cook() {
        std::set<uint64_t> keys;
        for (const auto& [locale, language] : languages_) {
            for (const auto& [key, message] : language.messages) keys.insert(key);
        }
        const std::vector<uint64_t> sorted(keys.begin(), keys.end());
        std::vector<format::Language> records;
        records.reserve(languages_.size());
        for (const auto& [locale, language] : languages_) records.push_back(write(locale, language, sorted));
        const format::Header header{blob_.add(sorted), blob_.add(records), index_of(source_)};
        cooked_.products.push_back(
            {.kind = AssetKind::strings, .blob = blob_.finish(header), .name = format::asset_name});
        if (const std::optional<formats::Font> font = shaper_.shaped_font()) {
            cooked_.products.push_back(
                {.kind = AssetKind::font, .blob = formats::encode_font(*font), .name = kit::marks::shaped_font_name});
        }
        return std::move(cooked_);
    }

private:
    Bytes read(const AssetFile& asset) const { return from_.sources.read(from_.sources.find(asset.name)); }

    void add(const AssetFile& asset) {
        Catalog catalog = gettext::read_catalog(read(asset), asset.path.string());
        Language& language = languages_[locale_of(asset, catalog)];
        if (language.name.empty()) language.name = catalog.field("x-language-name");
        if (std::string source = normal_locale(catalog.field("x-source-language")); !source.empty())
            source_ = std::move(source);
        if (std::ranges::any_of(catalog.messages,
                                [](const Message& message) { return message.plural_id.has_value(); })) {
            const auto rule = at_place(catalog.header_place,
                                       [&] { return gettext::read_plural_rule(catalog.field("plural-forms")); });
            if (language.rule.forms != 0 && language.rule != rule)
                fail("{}: another file of this language has other Plural-Forms; make them the same",
                     catalog.header_place);
            language.rule = rule;
        }
        for (const Message& message : catalog.messages) {
            check(message);
            if (message.plural_id && message.forms.size() != language.rule.forms)
                fail("{}: it has {} plural forms, but the header's nplurals is {}", message.place, message.forms.size(),
                     language.rule.forms);
            const auto [other, added] = language.messages.emplace(format::key_of(message.context, message.id), message);
            if (!added && other->second.forms != message.forms)
                fail("{}: {} translates this message differently; remove one", message.place, other->second.place);
        }
    }

    /// The fallbacks come first, as when a game draws, then the default font, then the rest.
    void add_fonts() {
        const std::vector<uint32_t>& fallbacks = from_.project.settings.fallback_fonts;
        const auto add_those = [&](auto wanted) {
            for (const AssetFile& asset : from_.assets) {
                if (asset.kind == AssetKind::font && wanted(name_id(asset.name)))
                    at_place(asset.path.string(), [&] { shaper_.add_font(read(asset)); });
            }
        };
        for (const uint32_t fallback : fallbacks) add_those([=](uint32_t id) { return id == fallback; });
        shaper_.add_font(read_file(installation().default_font));
        add_those([&](uint32_t id) { return std::ranges::count(fallbacks, id) == 0; });
    }

    [[nodiscard]] uint32_t index_of(const std::string& locale) const {
        return static_cast<uint32_t>(std::distance(languages_.begin(), languages_.find(locale)));
    }

    /// pt-BR falls back on pt, and that on the language of the source code.
    [[nodiscard]] uint32_t fallback_of(const std::string& locale) const {
        if (locale == source_) return format::no_language;
        const format::Locale own(locale);
        for (const auto& [tag, language] : languages_) {
            const format::Locale other(tag);
            if (!own.region.empty() && other.region.empty() && other.language == own.language &&
                other.script == own.script)
                return index_of(tag);
        }
        return index_of(source_);
    }

    /// The region is added where two languages would otherwise have the same name.
    [[nodiscard]] std::string name_of(const std::string& locale, const Language& language) const {
        if (!language.name.empty()) return language.name;
        const std::string name(native_name(locale));
        if (name.empty() || !shaper_.covers(name)) return locale;
        const auto namesakes = std::ranges::count(languages_, name, [](auto& each) { return native_name(each.first); });
        const std::string_view region = format::Locale(locale).region;
        return namesakes > 1 && !region.empty() ? fmt::format("{} ({})", name, region) : name;
    }

    format::Language write(const std::string& locale, const Language& language, const std::vector<uint64_t>& keys) {
        const std::string name = name_of(locale, language);
        std::string sample = name;
        for (const auto& [key, message] : language.messages) sample += message.forms[0];
        const bool right_to_left = runs_right_to_left(sample);
        const auto prepare = [&](const std::string& text, const std::string& place) {
            std::string drawn = at_place(place, [&] { return shaper_.prepare(text, locale, right_to_left); });
            for (const char byte : drawn) cooked_.text += byte == '\\' ? ' ' : byte; // It holds no escapes.
            return drawn;
        };

        std::string letters;
        std::vector<uint32_t> starts;
        for (const uint64_t key : keys) {
            starts.push_back(letters.size());
            const auto found = language.messages.find(key);
            if (found == language.messages.end()) continue;
            std::string drawn;
            std::string typed;
            for (const std::string& form : found->second.forms) {
                const std::string separator(!typed.empty(), '\0');
                drawn += separator + prepare(form, found->second.place);
                typed += separator + form;
            }
            if (drawn != typed) letters.append(drawn).push_back(format::plain_follows);
            letters += typed;
        }
        starts.push_back(letters.size());
        const uint32_t offset = blob_.add(letters).offset;
        for (uint32_t& start : starts) start += offset;
        return {blob_.add(locale),
                blob_.add(prepare(name, "X-Language-Name of " + locale)),
                blob_.add(language.rule.steps),
                blob_.add(starts),
                fallback_of(locale),
                right_to_left};
    }

    const Ingredients& from_;
    std::map<std::string, Language> languages_;
    std::string source_ = "en";
    Shaper shaper_;
    BlobWriter blob_{sizeof(format::Header)};
    Cooked cooked_;
};

} // namespace

Cooked cook_strings(const Ingredients& from, ByteView file) {
    const auto first = std::ranges::find_if(from.assets, is_po);
    if (first != from.assets.end() && first->name == from.asset.name) return Translations(from).cook();
    // Editors keep a template and a compiled copy beside the PO files, which the game does not need.
    return first != from.assets.end() ? Cooked{} : as_raw_file(file);
}

uint64_t strings_options(const Ingredients& from) {
    Names names;
    for (const AssetFile& asset : from.assets) {
        if (is_po(asset) || asset.kind == AssetKind::font) names.push_back(asset.name);
    }
    return hash_of(from.asset.name, names, from.project.settings.fallback_fonts);
}

} // namespace pipit::tools
