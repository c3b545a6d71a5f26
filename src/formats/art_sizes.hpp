#pragma once

#include <pipit/base/hash.hpp>

namespace pipit::formats {

/// One size of an image, such as `hero@2x.png` for `hero.png`.
struct ArtSize {
    uint32_t name;   ///< The id that the game asks for.
    uint32_t factor; ///< Texels to a unit.
    uint32_t image;  ///< The pack's entry that holds it.
};

/// The entry of a pack that lists its images of several sizes, sorted by name and then factor.
class ArtSizes {
public:
    /// No file can have this name.
    static constexpr uint32_t id = name_id("?sizes");

    ArtSizes() = default;
    explicit ArtSizes(std::span<const std::byte> blob) : blob_(blob) {}

    /// The smallest size of at least `factor`, or else the largest. A name that is not listed stands for itself.
    [[nodiscard]] ArtSize choose(uint32_t name, uint32_t factor) const;
    /// True if some image has another size at factor `a` than at `b`.
    [[nodiscard]] bool differ(uint32_t a, uint32_t b) const;

private:
    [[nodiscard]] size_t count() const { return blob_.size() / sizeof(ArtSize); }
    /// All zero past either end.
    [[nodiscard]] ArtSize at(size_t index) const;

    std::span<const std::byte> blob_;
};

} // namespace pipit::formats
