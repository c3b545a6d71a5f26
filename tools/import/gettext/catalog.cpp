#include "import/gettext/catalog.hpp"

#include <iconv.h>

#include <algorithm>

#include "support/failure.hpp"

namespace pipit::tools::gettext {
namespace {

constexpr std::string_view blanks = " \t\f\v";

std::string trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(blanks) + 1));
}

/// The file in UTF-8, from the character set that its header names.
std::string decoded(ByteView file, const std::string& name) {
    const std::string_view raw = text_of(file);
    const auto line_of = [raw](size_t offset) { return 1 + std::count(raw.begin(), raw.begin() + offset, '\n'); };
    const size_t field = raw.find("\"Content-Type:");
    const size_t named = raw.find("charset=", field);
    const bool ascii = std::ranges::all_of(raw, [](uint8_t byte) { return byte < 0x80; });
    if (ascii || named == raw.npos || raw.starts_with("\xef\xbb\xbf")) return decode_text(file, name);
    const std::string charset(raw.substr(named + 8, raw.find_first_of("\\\"; \r\n", named) - named - 8));
    if (const std::string word = lower_case(charset); word == "utf-8" || word == "utf8" || word == "charset")
        return decode_text(file, name);
    if (valid_text_size(raw) == raw.size())
        fail("{}:{}: the header says {}, but the file is UTF-8; write charset=UTF-8", name, line_of(named), charset);

    iconv_t converter = iconv_open("UTF-8", charset.c_str());
    if (reinterpret_cast<intptr_t>(converter) == -1)
        fail("{}:{}: the character set '{}' is unknown; save the file as UTF-8", name, line_of(named), charset);
    std::string text(4 * raw.size(), '\0');
    char* in = const_cast<char*>(raw.data());
    char* out = text.data();
    size_t in_left = raw.size();
    size_t out_left = text.size();
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left > 0)
        fail("{}:{}: this is not {} text, as the header says; save the file as UTF-8", name,
             line_of(raw.size() - in_left), charset);
    return decode_text(bytes_of(text).first(text.size() - out_left), name);
}

class Reader {
public:
    Reader(std::string_view text, const std::string& name) : text_(text), name_(name) {}

    Catalog read() {
        Catalog catalog{.header_place = name_ + ":1"};
        std::map<std::pair<std::string, std::string>, size_t> lines;
        for (skip(); !text_.empty(); skip()) {
            const bool fuzzy = std::exchange(fuzzy_, false);
            const size_t line = line_;
            Message message = entry();
            if (const auto [first, added] = lines.emplace(std::pair(message.context, message.id), line); !added)
                fail("{}: this message is also on line {}; remove one", message.place, first->second);
            if (message.id.empty() && message.context.empty()) {
                read_header(message, catalog);
            } else if (!fuzzy && std::ranges::none_of(message.forms, &std::string::empty)) {
                catalog.messages.push_back(std::move(message));
            }
        }
        return catalog;
    }

private:
    [[nodiscard]] std::string place() const { return fmt::format("{}:{}", name_, line_); }

    static void read_header(const Message& message, Catalog& catalog) {
        catalog.header_place = message.place;
        for (const std::string& line : split(message.forms[0], "\n")) {
            const size_t colon = line.find(':');
            if (colon != line.npos)
                catalog.header[lower_case(trimmed(line.substr(0, colon)))] = trimmed(line.substr(colon + 1));
        }
    }

    /// Passes white space and comments, and notes what they say of the next entry.
    void skip() {
        while (!text_.empty() && (text_[0] == '#' || text_[0] == '\n' || blanks.find(text_[0]) != blanks.npos)) {
            const std::string_view passed = text_.substr(0, text_[0] == '#' ? text_.find('\n') : 1);
            if (passed.starts_with("#,") && std::ranges::count(split(passed, ", \t"), "fuzzy") > 0) fuzzy_ = true;
            if (passed.starts_with("#~")) fuzzy_ = false; // Its flags were the obsolete entry's.
            line_ += passed == "\n";
            text_.remove_prefix(passed.size());
        }
    }

    [[nodiscard]] std::string_view word() const { return text_.substr(0, text_.find_first_of(" \t\n\"")); }

    /// The text after `keyword`, if that comes next.
    std::optional<std::string> take(std::string_view keyword) {
        if (word() != keyword) return std::nullopt;
        text_.remove_prefix(keyword.size());
        const std::string start = place();
        skip();
        if (!text_.starts_with('"')) fail("{}: text in straight double quotes must follow {}", start, keyword);
        std::string text;
        for (; text_.starts_with('"'); skip()) take_quoted(text);
        if (valid_text_size(text) < text.size()) fail("{}: its escapes are not UTF-8 text", start);
        return text;
    }

    std::string require(std::string_view keyword) {
        if (std::optional<std::string> text = take(keyword)) return std::move(*text);
        if (text_.empty()) fail("{}: the file ends where {} should be", place(), keyword);
        fail("{}: expected {}, but found '{}'{}", place(), keyword, word(),
             word().starts_with("msg") ? "" : "; within a text, write a quotation mark as \\\"");
    }

    Message entry() {
        Message message{.context = take("msgctxt").value_or("")};
        message.place = place();
        message.id = require("msgid");
        message.plural_id = take("msgid_plural");
        message.forms = {require(message.plural_id ? "msgstr[0]" : "msgstr")};
        while (message.plural_id && word().starts_with("msgstr"))
            message.forms.push_back(require(fmt::format("msgstr[{}]", message.forms.size())));
        return message;
    }

    void take_quoted(std::string& text) {
        for (text_.remove_prefix(1); !text_.starts_with('"');) {
            if (text_.empty() || text_[0] == '\n') fail("{}: the closing quotation mark is missing", place());
            const char letter = text_[0];
            text_.remove_prefix(1);
            text += letter == '\\' ? take_escape() : letter;
        }
        text_.remove_prefix(1);
    }

    char take_escape() {
        constexpr std::string_view names = "ntrabfv\\\"'?";
        constexpr std::string_view meanings = "\n\t\r\a\b\f\v\\\"'?";
        if (const size_t known = names.find(text_.substr(0, 1)); !text_.empty() && known != names.npos) {
            text_.remove_prefix(1);
            return meanings[known];
        }
        const bool hex = text_.starts_with('x');
        const std::string_view digits = text_.substr(hex, hex ? 2 : 3);
        uint8_t byte = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), byte, hex ? 16 : 8);
        if (error != std::errc()) fail("{}: this escape is unknown; write a backslash as \\\\", place());
        text_.remove_prefix(end - text_.data());
        return static_cast<char>(byte);
    }

    std::string_view text_;
    const std::string& name_;
    size_t line_ = 1;
    bool fuzzy_ = false;
};

} // namespace

std::string Catalog::field(const std::string& name) const {
    const auto found = header.find(name);
    return found != header.end() ? found->second : "";
}

Catalog read_catalog(ByteView file, const std::string& name) {
    if (file.empty()) fail("{}: it is empty; export it again, or remove it", name);
    return Reader(decoded(file, name), name).read();
}

} // namespace pipit::tools::gettext
