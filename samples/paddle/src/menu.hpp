#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "layout.hpp"

/// A heading over a column of buttons. A tap or fire chooses one.
struct Menu {
    std::string_view heading;
    std::span<const std::string_view> buttons;

    /// Moves `selected` with up and down, and returns the button that was chosen in this tick.
    [[nodiscard]] std::optional<int32_t> tick(const pipit::Input& input, const Layout& layout, int32_t& selected) const;
    /// Dims the game and draws over it, in field units.
    void draw(pipit::Canvas& canvas, const Layout& layout, std::string_view note, int32_t selected) const;
};
