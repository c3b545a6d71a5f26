#include "formats/art_sizes.hpp"

#include <cstring>

namespace pipit::formats {

ArtSize ArtSizes::at(size_t index) const {
    ArtSize size{};
    if (index < count()) std::memcpy(&size, blob_.data() + index * sizeof size, sizeof size);
    return size;
}

ArtSize ArtSizes::choose(uint32_t name, uint32_t factor) const {
    size_t low = 0;
    for (size_t high = count(); low < high;) {
        const size_t middle = (low + high) / 2;
        const ArtSize size = at(middle);
        if (size.name != name ? size.name < name : size.factor < factor) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const ArtSize size = at(at(low).name == name ? low : low - 1);
    return size.name == name && size.factor != 0 ? size : ArtSize{name, 1, name};
}

bool ArtSizes::differ(uint32_t a, uint32_t b) const {
    for (size_t i = 0; i < count(); ++i) {
        if (choose(at(i).name, a).image != choose(at(i).name, b).image) return true;
    }
    return false;
}

} // namespace pipit::formats
