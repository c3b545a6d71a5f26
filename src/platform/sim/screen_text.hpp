#pragma once

#include <optional>
#include <string>
#include <vector>

#include <pipit/abi/probes.hpp>

namespace pipit::platform {

/// The text that a game draws on the screen, read back from its glyphs.
class ScreenText {
public:
    /// Has the game draw its last tick.
    explicit ScreenText(abi::Ref<abi::ProbesApi> probes);

    /// The pixel in the middle of these whole words. A line that has no others is preferred, and then the topmost.
    [[nodiscard]] std::optional<Vec2> find(std::string_view words) const;
    /// Each line in quotation marks, for a message.
    [[nodiscard]] std::string describe() const;

private:
    enum class Gap : uint8_t { none, word, line };

    struct Letter {
        uint32_t character;
        Gap gap; ///< Between it and the one before.
        Vec2 pixel;
        bool seen; ///< It is neither clipped nor transparent.
    };

    [[nodiscard]] bool within_word(size_t index) const;

    std::vector<Letter> letters_; ///< In the order of drawing. Spaces have no glyphs.
};

} // namespace pipit::platform
