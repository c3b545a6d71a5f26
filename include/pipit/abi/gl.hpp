#pragma once

// What a GPU renderer needs from its owner, beyond what every renderer does.

#include <pipit/abi/module.hpp>

namespace pipit::abi {

/// One OpenGL context, which a platform offers if it can: ES 3.0 or later, or else desktop 3.3 core.
///
/// While it is open, a `Framebuffer` with no pixels stands for the context's window, which has at least 16 bits of
/// depth and no multisampling. The platform presents it.
struct GlApi {
    static constexpr InterfaceId id = InterfaceId::gl;
    using Function = void (*)();
    uint32_t size = sizeof(GlApi);
    /// Makes a new context, and makes it current. Returns null, or why it cannot; that text lasts until the next call.
    const char* (*open)(void* self);
    /// Makes it current again, in case another has been used on this thread.
    void (*make_current)(void* self);
    /// Any GL function, core ones included.
    Function (*function)(void* self, const char* name);
    /// Destroys the context, lost or not, and every object in it.
    void (*close)(void* self);
};

struct RenderOptions {
    uint32_t size = sizeof(RenderOptions);
    /// The screen is drawn at this fraction of its width and height, and then enlarged.
    float scale = 1;
    /// Bytes of textures to keep. One frame's textures are kept even if they need more.
    uint64_t texture_budget = 256 << 20;
    bool hardware_only = false; ///< Do not start on a driver that draws with the CPU.
    bool opaque_pass = true;    ///< False is for measuring what the pass gains.
};

/// Read once, when the renderer is created. Without it, the defaults hold.
struct RenderOptionsApi {
    static constexpr InterfaceId id = InterfaceId::render_options;
    uint32_t size = sizeof(RenderOptionsApi);
    void (*get)(void* self, RenderOptions* out);
};

} // namespace pipit::abi
