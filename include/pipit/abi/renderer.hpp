#pragma once

#include <pipit/abi/draw.hpp>

namespace pipit::abi {

/// The 32-bit formats name their bytes in memory order. The 16-bit ones are words with blue in the low bits.
enum class PixelFormat : uint32_t { rgba8888, bgra8888, rgb565, rgb444 };

[[nodiscard]] constexpr int32_t bytes_per_pixel(PixelFormat format) {
    return format == PixelFormat::rgb565 || format == PixelFormat::rgb444 ? 2 : 4;
}

/// Memory to draw the screen into.
struct Framebuffer {
    std::byte* pixels = nullptr;
    int32_t width = 0; ///< Of the picture as the player sees it.
    int32_t height = 0;
    int32_t pitch = 0; ///< Bytes from one row in memory to the next. It may be negative.
    PixelFormat format = PixelFormat::rgba8888;
    /// Quarter turns clockwise from the picture to its form in memory. With 1, the picture's pixel (x, y) is in
    /// row x and column height - 1 - y.
    uint32_t turns = 0;
};

/// What the last frame took.
struct RenderStats {
    uint32_t size = sizeof(RenderStats);
    uint32_t draws = 0; ///< Draw calls on a GPU; records painted in software.
    uint32_t state_changes = 0;
    uint64_t texture_bytes = 0;
};

/// A renderer's owner offers it the log, assets and executor interfaces.
struct RendererApi {
    static constexpr InterfaceId id = InterfaceId::renderer;
    static constexpr char title[] = "renderer";
    uint32_t size = sizeof(RendererApi);
    /// Loads an image now, so that its first frame does not have to.
    void (*prepare)(void* self, uint32_t image);
    /// True if the next `render` can use this texture without being sent it again. It compares every field but
    /// `first_pixel`.
    bool (*holds)(void* self, const FrameTexture* texture);
    /// Draws every pixel of `target`.
    void (*render)(void* self, const DrawList* list, const Framebuffer* target);
    void (*stats)(void* self, RenderStats* out);
};

} // namespace pipit::abi
