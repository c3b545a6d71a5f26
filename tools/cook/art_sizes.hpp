#pragma once

// Art in several sizes: `hero@2x.png` is `hero.png` with two texels to a unit.

#include "import/sources.hpp"

namespace pipit::tools {

inline constexpr int32_t max_art_factor = 8;

struct SizedName {
    std::string plain;  ///< Without its size.
    int32_t factor = 0; ///< 0 if the name gives none.
};

[[nodiscard]] SizedName split_size(const std::string& name);
[[nodiscard]] std::string with_size(const std::string& plain, int32_t factor);

/// A picture, and the file to blame for it.
struct SizedArt {
    std::string name;
    std::string place;
    ImageSize size;
};

/// Fails unless two sizes of one picture cover the same units.
void check_same_units(const SizedArt& smaller, const SizedArt& larger);

/// The bytes of `formats::ArtSizes` for a pack's images; none if each has one size.
[[nodiscard]] Bytes list_art_sizes(std::span<const SizedArt> images);

} // namespace pipit::tools
