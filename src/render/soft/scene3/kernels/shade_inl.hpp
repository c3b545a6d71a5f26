// Shades blocks of pixels. Each step runs over a batch of them before the next begins: short loops keep more of the CPU
// busy than one long one, and a material skips the steps that it has no use for.

#if defined(PIPIT_SCENE3_SHADE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SCENE3_SHADE_INL
#undef PIPIT_SCENE3_SHADE_INL
#else
#define PIPIT_SCENE3_SHADE_INL
#endif

#include "render/soft/scene3/kernels/vectors_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::scene3::HWY_NAMESPACE {

/// What each step hands to the next, for each block.
struct Batch {
    static constexpr size_t capacity = 32;

    struct Block {
        Lanes<uint32_t> looks; ///< For a block of several triangles, the offset in bytes of each pixel's.
        Lanes<int32_t> shown;  ///< All ones where the pixel is to be written.
        Lanes<float> second;   ///< The weights of its triangle's points.
        Lanes<float> third;
        Lanes<float> over_total;
        Lanes<int32_t> level;
        Lanes<uint32_t> texel; ///< The first of the four around each pixel.
        Lanes<float> fog;
        Lanes<float> u; ///< In the end, their low bytes are the weights of the other three.
        Lanes<float> v;
        Lanes<int32_t> red_blue; ///< Of the texel.
        Lanes<int32_t> green_alpha;
        Lanes<uint32_t> color;
    };

    Block blocks[capacity];
    size_t count;

    HWY_INLINE Block* begin() { return blocks; }
    HWY_INLINE Block* end() { return blocks + count; }
};

/// From shares of 0 to 1, weights of 15 bits in both halves of each lane.
HWY_INLINE Shorts weights_from(Floats shares) {
    alignas(16) static constexpr uint8_t order[16] = {1, 2, 1, 2, 5, 6, 5, 6, 9, 10, 9, 10, 13, 14, 13, 14};
    const Ints bits = int_bits(shares * floats(32767 * 256) + floats((1 << 23) + 128));
    return short_bits(lookup_bytes(bits, hn::LoadDup128(byte_tag, order)));
}

/// Four fields of the looks of a block's pixels. If `whole`, they are all of one triangle.
template <bool whole>
HWY_INLINE Four read_looks(const Look* looks, size_t offset, Fragment fragment, const Batch::Block& block) {
    const auto* const first = reinterpret_cast<const std::byte*>(looks + (whole ? fragment.look() : 0)) + offset;
    if constexpr (whole) {
        const auto field = [first](size_t index) HWY_ATTR {
            int32_t value = 0;
            std::memcpy(&value, first + index * sizeof(value), sizeof(value));
            return ints(value);
        };
        return {field(0), field(1), field(2), field(3)};
    } else {
        return gathered([&](int32_t lane) { return first + block.looks[lane]; });
    }
}

/// Evaluates the planes of each pixel's weights.
template <bool whole>
HWY_NOINLINE void weigh(const Look* looks, const Fragment* fragments, Batch& batch) {
    for (Batch::Block& block : batch) {
        const Fragment fragment = *fragments++;
        const Floats x = block_columns(fragment.cell());
        const Floats y = block_rows(fragment.cell());
        const auto plane = [&](Ints across, Ints down, Ints at_corner) HWY_ATTR {
            return float_bits(across) * x + (float_bits(down) * y + float_bits(at_corner));
        };
        const Four one = read_looks<whole>(looks, 0, fragment, block);
        const Four two = read_looks<whole>(looks, 16, fragment, block);
        const Four three = read_looks<whole>(looks, 32, fragment, block);
        block.second.set(plane(one.a, one.b, one.c));
        block.third.set(plane(one.d, two.a, two.b));
        block.over_total.set(plane(two.c, two.d, three.a));
        if constexpr (!whole) {
            block.u.set(three.b);
            block.v.set(three.c);
            block.fog.set(three.d);
        }
    }
}

/// Finishes the weights, and chooses mip levels.
HWY_NOINLINE inline void divide(const Shader& shader, Batch& batch) {
    const Ints last_level = ints(shader.texels && shader.material.mipmaps ? shader.texels->level_count - 1 : 0);
    for (Batch::Block& block : batch) block.over_total.set(reciprocal(hn::Max(block.over_total.get(), floats(1e-18f))));
    for (Batch::Block& block : batch) {
        const Floats w = block.over_total.get();
        // Snapping may leave a pixel just outside its triangle, and other lanes of a block may be anywhere.
        const Floats second = clamped(block.second.get() * w, 1);
        block.second.set(second);
        block.third.set(hn::Min(hn::Max(block.third.get() * w, floats(0)), floats(1) - second));
        // The exponent of a float is its logarithm, rounded down.
        block.level.set(hn::Min(hn::Max(hn::ShiftRight<23>(int_bits(w * w)) - ints(127), ints(0)), last_level));
    }
}

/// A value at each pixel of a block, from that at the first point and what the other two add.
HWY_INLINE Floats value_at(const Batch::Block& block, Ints first, Ints to_second, Ints to_third) {
    return float_bits(first) + (float_bits(to_second) * block.second.get() + float_bits(to_third) * block.third.get());
}

template <bool whole>
HWY_NOINLINE void find_uv(const Look* looks, const Fragment* fragments, Batch& batch) {
    for (Batch::Block& block : batch) {
        const Fragment fragment = *fragments++;
        const Four steps = read_looks<whole>(looks, offsetof(Look, u_steps), fragment, block);
        const Floats u = whole ? floats(looks[fragment.look()].u) : block.u.get();
        const Floats v = whole ? floats(looks[fragment.look()].v) : block.v.get();
        block.u.set(value_at(block, int_bits(u), steps.a, steps.b));
        block.v.set(value_at(block, int_bits(v), steps.c, steps.d));
    }
}

/// From a place counted from a texture's centre, in textures, to one in fractions of a texel that is within it.
HWY_INLINE Floats wrapped(Floats place, TextureWrap wrap, Floats size) {
    if (wrap == TextureWrap::repeat) [[likely]]
        return from_whole(place) * size;
    if (wrap == TextureWrap::mirror) {
        place = hn::Abs(from_whole(place * floats(0.5f) + floats(0.25f))) * floats(2) - floats(0.5f);
    }
    const Floats last_center = (size - floats(1 << Texels::fraction_bits)) * floats(0.5f);
    return hn::Min(hn::Max(place * size, hn::Neg(last_center)), last_center);
}

/// The fields of each pixel's `Texels::Level`. `finest` has those of the first levels, one to a lane.
HWY_INLINE Four levels_of(const Texels& texels, const Four& finest, const Lanes<int32_t>& levels) {
    if (lanes == 8 && none_in(ones_in(hn::Gt(levels.get(), ints(lanes - 1))))) [[likely]] {
        const auto order = lane_order(int_tag, levels.get());
        return {lookup_lanes(finest.a, order), lookup_lanes(finest.b, order), lookup_lanes(finest.c, order), finest.d};
    }
    return gathered([&](int32_t lane) { return &texels.levels[levels[lane]]; });
}

/// Finds each pixel's texels.
HWY_NOINLINE inline void locate(const Shader& shader, Batch& batch) {
    const Texels& texels = *shader.texels;
    const TextureWrap wrap_u = shader.material.wrap_u;
    const TextureWrap wrap_v = shader.material.wrap_v;
    // The border is a texel wide, and the first of two taps is half a texel back.
    const float inset = (1 << Texels::fraction_bits) / (shader.material.filter == Filter::bilinear ? 2.0f : 1.0f);
    const Ints stride = ints(texels.stride);
    const Ints rounders = hn::ShiftRight<Texels::fraction_bits>(int_bits(floats(rounder))) * (stride + ints(1));

    const Four finest = gathered([&](int32_t lane) { return &texels.levels[lane]; });
    for (Batch::Block& block : batch) {
        const Four level = levels_of(texels, finest, block.level);
        const auto place = [&](Floats at, TextureWrap wrap, Floats size) HWY_ATTR {
            return int_bits(wrapped(at, wrap, size) + (size * floats(0.5f) + floats(inset + rounder)));
        };
        const Ints x = place(block.u.get(), wrap_u, float_bits(level.a));
        const Ints y = place(block.v.get(), wrap_v, float_bits(level.b));
        const Ints first = level.c - rounders;
        block.texel.set(hn::ShiftRight<Texels::fraction_bits>(y) * stride + hn::ShiftRight<Texels::fraction_bits>(x) +
                        first);
        block.u.set(x);
        block.v.set(y);
    }
}

/// The fraction in a place's low byte, as 15 bits in both halves of its lane.
HWY_INLINE Words fraction_of(Ints place) {
    alignas(16) static constexpr uint8_t order[16] = {128, 0, 128, 0, 128, 4, 128, 4, 128, 8, 128, 8, 128, 12, 128, 12};
    return hn::ShiftRight<1>(hn::BitCast(word_tag, lookup_bytes_or_0(place, hn::LoadDup128(byte_tag, order))));
}

/// Finds the channels of each pixel's texel.
HWY_NOINLINE inline void sample(const Shader& shader, Batch& batch) {
    const Pixel* const upper_row = shader.texels->pixels.data();
    const Pixel* const lower_row = upper_row + shader.texels->stride;
    const bool bilinear = shader.material.filter == Filter::bilinear;
    const auto channels = [](Ints texels) HWY_ATTR { return split(hn::BitCast(pixel_tag, texels)); };
    for (Batch::Block& block : batch) {
        const Four upper = gathered([&](int32_t lane) { return upper_row + block.texel[lane]; });
        Channels texel = channels(upper.a);
        if (bilinear) {
            const Four lower = gathered([&](int32_t lane) { return lower_row + block.texel[lane]; });
            const Words across = fraction_of(int_bits(block.u.get()));
            texel = mixed(mixed(texel, channels(upper.b), across), mixed(channels(lower.a), channels(lower.b), across),
                          fraction_of(int_bits(block.v.get())));
        }
        block.red_blue.set(texel.red_blue);
        block.green_alpha.set(texel.green_alpha);
    }
}

/// The share of its colour that a pixel loses to fog.
HWY_INLINE Floats fog_share(FogKind kind, Floats amount) {
    if (kind == FogKind::linear) return clamped(amount, 1);
    if (kind == FogKind::exponential_squared) amount = amount * amount;
    // exp(-x) is exp(-x / 16) squared four times, and three terms are enough for that.
    const Floats x = clamped(amount, 8);
    Floats kept = floats(1) + x * (x * floats(1.0f / 512) - floats(1.0f / 16));
    for (int i = 0; i < 4; ++i) kept = kept * kept;
    return floats(1) - kept;
}

/// Makes pixels of texels, colour and shine, and finds how much fog there is.
template <bool whole>
HWY_NOINLINE void find_colors(const Shader& shader, const Look* looks, const Fragment* fragments, Batch& batch) {
    const bool textured = shader.texels != nullptr;
    const bool foggy = shader.fog != FogKind::none;
    const bool shines = shader.shines;
    if (textured && !shader.tinted && !foggy && !shines) {
        for (Batch::Block& block : batch)
            block.color.set(hn::Or(block.red_blue.get(), hn::ShiftLeft<8>(block.green_alpha.get())));
        return;
    }
    const Shorts full = hn::Set(short_tag, 255);
    for (Batch::Block& block : batch) {
        const Fragment fragment = *fragments++;
        const auto read = [&](size_t offset) HWY_ATTR { return read_looks<whole>(looks, offset, fragment, block); };
        const Shorts second = weights_from(block.second.get());
        const Shorts third = weights_from(block.third.get());
        // Channels from 0 to 255, times a colour.
        const auto tinted = [&](Shorts channels, Ints first, Ints to_second, Ints to_third) HWY_ATTR {
            const Shorts part = short_bits(first) + hn::MulFixedPoint15(short_bits(to_second), second);
            return hn::MulFixedPoint15(channels,
                                       hn::SaturatedAdd(part, hn::MulFixedPoint15(short_bits(to_third), third)));
        };
        const Four one = read(offsetof(Look, red_blue));
        const Four two = read(offsetof(Look, red_blue) + 16);
        Shorts red_blue = tinted(textured ? short_bits(block.red_blue.get()) : full, one.a, one.b, one.c);
        Shorts green_alpha = tinted(textured ? short_bits(block.green_alpha.get()) : full, one.d, two.a, two.b);
        if (shines) {
            const Four even = read(offsetof(Look, shine_red_blue));
            red_blue = hn::Min(red_blue + tinted(full, even.a, even.b, even.c), full);
            const Four odd = read(offsetof(Look, shine_green));
            green_alpha = hn::Min(green_alpha + tinted(full, odd.a, odd.b, odd.c), full);
        }
        block.color.set(hn::Or(red_blue, hn::ShiftLeft<8>(green_alpha)));
        if (foggy) {
            const Floats first = whole ? floats(looks[fragment.look()].fog) : block.fog.get();
            block.fog.set(value_at(block, int_bits(first), two.c, two.d));
        }
    }
}

HWY_NOINLINE inline void add_fog(const Shader& shader, Batch& batch) {
    const FogKind kind = shader.fog;
    const Channels fog = split(hn::Set(pixel_tag, shader.fog_color));
    for (Batch::Block& block : batch) {
        const Channels own = split(block.color.get());
        // Alpha fades to itself.
        const Words green = hn::OddEven(own.green_alpha, fog.green_alpha);
        const Words share = hn::BitCast(word_tag, weights_from(fog_share(kind, block.fog.get())));
        block.color.set(join(mixed(own, {fog.red_blue, green}, share)));
    }
}

/// Finds the colours of a batch's pixels. If `whole`, each block is of one triangle.
template <bool whole>
HWY_INLINE void shade(const Shader& shader, const Look* looks, const Fragment* fragments, Batch& batch) {
    if (whole && !with_shortcuts) {
        for (size_t i = 0; i < batch.count; ++i)
            batch.blocks[i].looks.set(ints(static_cast<int32_t>(fragments[i].look() * sizeof(Look))));
        return shade<false>(shader, looks, fragments, batch);
    }
    weigh<whole>(looks, fragments, batch);
    divide(shader, batch);
    if (shader.texels) {
        find_uv<whole>(looks, fragments, batch);
        locate(shader, batch);
        sample(shader, batch);
    }
    find_colors<whole>(shader, looks, fragments, batch);
    if (shader.fog != FogKind::none) add_fog(shader, batch);
}

} // namespace pipit::soft::scene3::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
