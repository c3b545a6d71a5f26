// Writes a finished tile to the frame buffer, in its format and rotation.

#if defined(PIPIT_SOFT_OUTPUT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SOFT_OUTPUT_INL
#undef PIPIT_SOFT_OUTPUT_INL
#else
#define PIPIT_SOFT_OUTPUT_INL
#endif

#include "base/optional_parts.hpp"
#include "render/soft/kernels/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::HWY_NAMESPACE {

/// The part of a frame buffer's memory that one tile fills.
struct TileTarget {
    std::byte* pixels;
    ptrdiff_t pitch;
    int32_t width; ///< As it lies in memory, like the height.
    int32_t height;

    HWY_INLINE TileTarget(const abi::Framebuffer& target, int32_t x, int32_t y) : pitch(target.pitch) {
        PixelRect part = intersection({x, y, x + tile_side, y + tile_side}, {0, 0, target.width, target.height});
        for (uint32_t turn = 0; with_odd_screens && turn < target.turns % 4; ++turn) {
            const int32_t tall = turn % 2 == 0 ? target.height : target.width;
            part = {tall - part.bottom, part.left, tall - part.top, part.right};
        }
        pixels = target.pixels + part.top * pitch + part.left * abi::bytes_per_pixel(target.format);
        width = part.width();
        height = part.height();
    }
};

/// Rounds a tile to 16-bit pixels, each in the low half of its lane. The thresholds of an ordered dither follow the
/// picture and not the memory, so the picture is the same in every rotation.
template <abi::PixelFormat format>
HWY_NOINLINE void dither(Tile& tile) {
    // A 4x4 Bayer matrix, as 22 + 14 * rank. Staying clear of 0 and 255 leaves alone any colour that the screen has.
    alignas(16) static constexpr int32_t thresholds[4][4] = {
        {22, 134, 50, 162}, {190, 78, 218, 106}, {64, 176, 36, 148}, {232, 120, 204, 92}};
    constexpr bool deep = format == abi::PixelFormat::rgb565;
    for (int32_t phase = 0; phase < 4; ++phase) {
        const Words threshold = spread(hn::LoadDup128(int_tag, thresholds[phase]));
        // (value * top + threshold) / 255, for sums below 2^14.
        const auto level = [&](Words value, uint32_t top) HWY_ATTR {
            return hn::BitCast(pixel_tag, hn::MulHigh(value * words(top) + threshold + words(1), words(257)));
        };
        for (Pixel* strip : tile.strips) {
            for (int32_t row = phase; row < tile_side; row += 4) {
                for (int32_t lane = 0; lane < group_width; lane += lanes) {
                    Pixel* pixels = strip + row * group_width + lane;
                    const Channels color = split(hn::Load(pixel_tag, pixels));
                    const Pixels red_blue = level(color.red_blue, deep ? 31 : 15);
                    const Pixels green = level(color.green_alpha, deep ? 63 : 15);
                    const Pixels packed = hn::Or3(hn::ShiftLeft<(deep ? 11 : 8)>(red_blue),
                                                  hn::ShiftLeft<(deep ? 5 : 4)>(green), hn::ShiftRight<16>(red_blue));
                    hn::Store(packed, pixel_tag, pixels);
                }
            }
        }
    }
}

/// Makes each row of `from` a column of `to`, taking the rows from `first_row` in steps of 1 or -1.
HWY_NOINLINE inline void transpose(Tile& from, int32_t first_row, int32_t step, Tile& to) {
    const hn::Full128<uint32_t> four;
    const hn::Full128<uint64_t> two;
    for (int32_t x = 0; x < tile_side; x += 4) {
        const Pixel* source = column_of(from, x);
        for (int32_t y = 0; y < tile_side; y += 4) {
            const auto row = [&](int32_t i) HWY_ATTR {
                return hn::Load(four, source + ((first_row + (y + i) * step) & (tile_side - 1)) * group_width);
            };
            const auto left_upper = hn::BitCast(two, hn::InterleaveLower(four, row(0), row(1)));
            const auto left_lower = hn::BitCast(two, hn::InterleaveLower(four, row(2), row(3)));
            const auto right_upper = hn::BitCast(two, hn::InterleaveUpper(four, row(0), row(1)));
            const auto right_lower = hn::BitCast(two, hn::InterleaveUpper(four, row(2), row(3)));
            Pixel* out = column_of(to, y) + x * group_width;
            hn::Store(hn::BitCast(four, hn::InterleaveLower(two, left_upper, left_lower)), four, out);
            hn::Store(hn::BitCast(four, hn::InterleaveUpper(two, left_upper, left_lower)), four, out + 8);
            hn::Store(hn::BitCast(four, hn::InterleaveLower(two, right_upper, right_lower)), four, out + 16);
            hn::Store(hn::BitCast(four, hn::InterleaveUpper(two, right_upper, right_lower)), four, out + 24);
        }
    }
}

/// Writes a tile's rows. `fetch(column, row)` gives the vector of bytes that starts at that column.
template <int32_t pixel_size, class Fetch>
HWY_INLINE void write_rows(const TileTarget& target, Fetch fetch) {
    constexpr int32_t step = lanes * 4 / pixel_size;
    const TileTarget to = target;
    for (int32_t row = 0; row < to.height; ++row) {
        auto* line = reinterpret_cast<uint8_t*>(to.pixels + row * to.pitch);
        alignas(32) uint8_t short_line[tile_side * pixel_size];
        uint8_t* out = to.width == tile_side ? line : short_line;
        HWY_UNROLL(8)
        for (int32_t column = 0; column < tile_side; column += step) {
            hn::StoreU(hn::BitCast(byte_tag, fetch(column, row)), byte_tag, out + column * pixel_size);
        }
        if (out != line) std::memcpy(line, short_line, static_cast<size_t>(to.width) * pixel_size);
    }
}

HWY_NOINLINE inline void write_tile(Workspace& workspace, const abi::Framebuffer& framebuffer, TileTarget target) {
    Tile* tile = &workspace.tile;
    if (with_odd_screens && framebuffer.format == abi::PixelFormat::rgb565) dither<abi::PixelFormat::rgb565>(*tile);
    if (with_odd_screens && framebuffer.format == abi::PixelFormat::rgb444) dither<abi::PixelFormat::rgb444>(*tile);

    const uint32_t turns = with_odd_screens ? framebuffer.turns % 4 : 0;
    if (turns == 1) {
        transpose(workspace.tile, target.width - 1, -1, workspace.spare);
        tile = &workspace.spare;
    } else if (turns == 2) {
        transpose(workspace.tile, target.height - 1, -1, workspace.spare);
        transpose(workspace.spare, target.width - 1, -1, workspace.tile);
    } else if (turns == 3) {
        transpose(workspace.tile, 0, 1, workspace.spare);
        tile = &workspace.spare;
        target.pixels += (target.height - 1) * target.pitch;
        target.pitch = -target.pitch;
    }

    const auto load = [tile](int32_t column, int32_t row)
                          HWY_ATTR { return hn::Load(pixel_tag, column_of(*tile, column) + row * group_width); };
    if (framebuffer.format == abi::PixelFormat::rgba8888) {
        write_rows<4>(target, load);
    } else if (framebuffer.format == abi::PixelFormat::bgra8888) {
        write_rows<4>(target, [&](int32_t column, int32_t row) HWY_ATTR {
            return reordered(load(column, row), channel_order(abi::PixelFormat::bgra8888));
        });
    } else if (with_odd_screens) {
        write_rows<2>(target, [&](int32_t column, int32_t row) HWY_ATTR {
            return hn::ConcatEven(word_tag, hn::BitCast(word_tag, load(column + lanes, row)),
                                  hn::BitCast(word_tag, load(column, row)));
        });
    }
}

} // namespace pipit::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
