#pragma once

#include <map>
#include <optional>

#include "support/files.hpp"
#include "support/text.hpp"

namespace pipit::tools::gettext {

struct Message {
    std::string place; ///< Its file and line.
    std::string context;
    std::string id;
    std::optional<std::string> plural_id;
    Names forms; ///< Its translation, or one for each plural form.
};

/// A PO file, in UTF-8.
struct Catalog {
    std::string header_place;
    std::map<std::string, std::string> header; ///< By the fields' names in lower case.
    std::vector<Message> messages;             ///< Without those that are fuzzy, obsolete or not fully translated.

    /// Empty if it is absent.
    [[nodiscard]] std::string field(const std::string& name) const;
};

/// `name` is the file's, for messages.
[[nodiscard]] Catalog read_catalog(ByteView file, const std::string& name);

/// The steps of `kit::strings::plural_form`, and how many forms they choose among.
struct PluralRule {
    uint32_t forms = 0;
    std::vector<uint32_t> steps;

    bool operator==(const PluralRule&) const = default;
};

/// Reads the value of a `Plural-Forms` field. The message does not name the file.
[[nodiscard]] PluralRule read_plural_rule(std::string_view field);

} // namespace pipit::tools::gettext
