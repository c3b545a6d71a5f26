#pragma once

// A handle is a hash of an asset's path, so it is the same in every run and belongs in `Game::state` if it changes.

#include <cstdint>

namespace pipit {

/// A picture to draw. The empty handle draws nothing.
struct Image {
    uint32_t id = 0;

    constexpr bool operator==(const Image&) const = default;
    constexpr explicit operator bool() const { return id != 0; }
    void state(auto& archive) { archive.parts(id); }
};

/// A typeface, at any size. The empty handle is the default font.
struct Font {
    uint32_t id = 0;

    constexpr bool operator==(const Font&) const = default;
    void state(auto& archive) { archive.parts(id); }
};

/// An effect, speech or music. The empty handle plays nothing.
struct Sound {
    uint32_t id = 0;

    constexpr bool operator==(const Sound&) const = default;
    constexpr explicit operator bool() const { return id != 0; }
    void state(auto& archive) { archive.parts(id); }
};

} // namespace pipit
