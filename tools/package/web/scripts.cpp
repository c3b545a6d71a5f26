#include "package/web/scripts.hpp"

#include <fmt/core.h>

#include "support/installation.hpp"

namespace pipit::tools::web {

std::string json_string(std::string_view text) {
    std::string json = "\"";
    for (const char c : text) {
        const bool special = c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ';
        json += special ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
    }
    return json + '"';
}

std::string json_list(const Names& texts) {
    Names items;
    for (const std::string& text : texts) items.push_back(json_string(text));
    return "[" + join(items) + "]";
}

std::string join_scripts(const Names& names, std::string_view settings) {
    std::string script = fmt::format("(() => {{\n'use strict';\nconst settings = {};\n", settings);
    for (const std::string& name : names) {
        // No string in these files spans lines.
        for (std::string line : split(read_text(installation().source / "src/platform/web/js" / name), "\n")) {
            line.erase(0, line.find_first_not_of(' '));
            if (!line.starts_with("//")) script += line + '\n';
        }
    }
    return script + "})();\n";
}

} // namespace pipit::tools::web
