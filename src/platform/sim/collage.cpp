#include "platform/sim/collage.hpp"

#include <algorithm>

namespace pipit::platform {

Grid::Grid(std::span<const Vec2> screens) {
    for (const Vec2 screen : screens) cell = {max(cell.x, screen.x), max(cell.y, screen.y)};
    const auto count = static_cast<int32_t>(screens.size());
    columns = static_cast<float>(count) * cell.x > 3 * cell.y ? min(count, 2) : count;
    rows = (count + columns - 1) / columns;
}

Picture collage_of(std::span<const Picture* const> pictures) {
    constexpr int32_t gap = 8;
    constexpr uint8_t gray = 40;
    std::vector<Vec2> sizes;
    for (const Picture* picture : pictures) {
        const abi::Framebuffer& each = picture->framebuffer();
        sizes.push_back({static_cast<float>(each.width), static_cast<float>(each.height)});
    }
    const Grid grid(sizes);
    const int32_t across = to_int(grid.cell.x) + gap;
    const int32_t down = to_int(grid.cell.y) + gap;

    Picture collage;
    const abi::Framebuffer& whole = collage.fit(
        {.width = grid.columns * across - gap, .height = grid.rows * down - gap, .format = abi::PixelFormat::rgba8888});
    std::memset(whole.pixels, gray, static_cast<size_t>(whole.pitch) * whole.height);
    std::vector<uint8_t> row(3 * static_cast<size_t>(across));
    for (int32_t i = 0; const Picture* picture : pictures) {
        const abi::Framebuffer& each = picture->framebuffer();
        const ptrdiff_t left = i % grid.columns * across + (across - gap - each.width) / 2;
        const ptrdiff_t top = i / grid.columns * down + (down - gap - each.height) / 2;
        for (int32_t y = 0; y < each.height; ++y) {
            picture->read_row(y, row.data());
            std::byte* out = whole.pixels + (top + y) * whole.pitch + 4 * left;
            for (ptrdiff_t x = 0; x < each.width; ++x) std::memcpy(out + 4 * x, &row[3 * x], 3);
        }
        ++i;
    }
    return collage;
}

} // namespace pipit::platform
