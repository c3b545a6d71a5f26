#include "support/locale.hpp"

#include <algorithm>
#include <cctype>

#include "support/text.hpp"

namespace pipit::tools {
namespace {

// clang-format off
constexpr std::pair<std::string_view, std::string_view> native_names[] = {
    {"ar", "العربية"}, {"bg", "Български"}, {"bn", "বাংলা"}, {"ca", "Català"}, {"cs", "Čeština"}, {"da", "Dansk"},
    {"de", "Deutsch"}, {"el", "Ελληνικά"}, {"en", "English"}, {"es", "Español"}, {"et", "Eesti"}, {"fa", "فارسی"},
    {"fi", "Suomi"}, {"fil", "Filipino"}, {"fr", "Français"}, {"he", "עברית"}, {"hi", "हिन्दी"}, {"hr", "Hrvatski"},
    {"hu", "Magyar"}, {"id", "Bahasa Indonesia"}, {"it", "Italiano"}, {"ja", "日本語"}, {"ko", "한국어"},
    {"lt", "Lietuvių"}, {"lv", "Latviešu"}, {"mr", "मराठी"}, {"ms", "Bahasa Melayu"}, {"nb", "Norsk bokmål"},
    {"nl", "Nederlands"}, {"pl", "Polski"}, {"pt", "Português"}, {"ro", "Română"}, {"ru", "Русский"},
    {"sk", "Slovenčina"}, {"sl", "Slovenščina"}, {"sr", "Српски"}, {"sr-Latn", "Srpski"}, {"sv", "Svenska"},
    {"sw", "Kiswahili"}, {"ta", "தமிழ்"}, {"te", "తెలుగు"}, {"th", "ไทย"}, {"tr", "Türkçe"}, {"uk", "Українська"},
    {"ur", "اردو"}, {"vi", "Tiếng Việt"}, {"zh", "简体中文"}, {"zh-HK", "繁體中文"}, {"zh-Hant", "繁體中文"},
    {"zh-MO", "繁體中文"}, {"zh-TW", "繁體中文"},
};
// clang-format on

} // namespace

std::string normal_locale(std::string_view text) {
    const size_t modifier = std::min(text.find('@'), text.size());
    Names parts = split(lower_case(text.substr(0, modifier)), "-_");
    if (modifier < text.size()) {
        const std::string_view word = text.substr(modifier + 1);
        if (parts.empty() || (word != "latin" && word != "cyrillic")) return {};
        parts.emplace(parts.begin() + 1, word == "latin" ? "latn" : "cyrl");
    }
    // The language is in lower case, a script has a capital, and the region is in capitals.
    std::string locale;
    for (std::string& part : parts) {
        const bool first = locale.empty();
        const auto fits = [first](uint8_t c) { return first ? std::isalpha(c) : std::isalnum(c); };
        if (part.size() < 2 || part.size() > (first ? 3 : 8) || !std::ranges::all_of(part, fits)) return {};
        const size_t capitals = first ? 0 : part.size() == 2 ? 2 : part.size() == 4;
        for (size_t i = 0; i < capitals; ++i) part[i] = static_cast<char>(std::toupper(part[i]));
        locale += (first ? "" : "-") + part;
    }
    return locale;
}

std::string_view native_name(std::string_view locale) {
    std::string_view found; // The list is sorted, so the most exact comes last.
    for (const auto& [tag, name] : native_names) {
        if (locale.starts_with(tag) && (locale.size() == tag.size() || locale[tag.size()] == '-')) found = name;
    }
    return found;
}

} // namespace pipit::tools
