// The linker takes this file, and with it all the code for masks, only if a game calls `Shape::pixels`.

#include <algorithm>

#include "kit/collision/known_mask.hpp"

namespace pipit {

Shape Shape::pixels() { return Shape(Kind::pixels); }

const Mask& Collisions::mask_of(Image image, const detail::Cut& cut, Flip flip) const {
    const std::pair key{uint64_t{image.id} << 8 | static_cast<uint8_t>(flip),
                        std::bit_cast<uint64_t>(std::array{cut.left, cut.top, cut.right, cut.bottom})};
    const auto place = [&] { return std::ranges::lower_bound(masks_, key, {}, &KnownMask::key); };
    if (const auto known = place(); known != masks_.end() && (*known)->key == key) return (*known)->mask;
    // A sheet is decoded once, for all of its frames.
    const bool whole = key.second == 0 && flip == Flip::none;
    Mask mask = whole ? Mask(*world_.assets(), image) : mask_of(image, {}, Flip::none).part(cut.source(), flip);
    return (*masks_.insert(place(), std::make_unique<KnownMask>(KnownMask{key, std::move(mask)})))->mask;
}

Collider Collisions::mask_collider(uint32_t slot, Vec2 offset) const {
    if (!world_.assets()) return {};
    const ObjectView object = world_.at(slot);
    const Pose pose = object.world_pose();
    return {mask_of(object.image(), world_.store().cut[slot], object.flip()),
            {.at = pose.at + offset, .angle = pose.angle, .scale = pose.scale, .pivot = object.pivot()}};
}

} // namespace pipit
