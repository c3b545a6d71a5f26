#pragma once

#include <pipit/match.hpp>
#include <pipit/strings.hpp>

namespace pipit::kit {

[[nodiscard]] inline bool is_blank(std::string_view name) { return name.find_first_not_of(' ') == name.npos; }

/// The name that a player gave, or else their number.
[[nodiscard]] inline Phrase player_name(const Match& match, int32_t player, const Strings& tr) {
    return is_blank(match.name(player)) ? tr("Player {0}", player + 1) : Phrase("{0}", {match.name(player)});
}

} // namespace pipit::kit
