#pragma once

#include <pipit/abi/gl.hpp>

#include "platform/win32/window.hpp"

namespace pipit::platform::win32 {

/// An OpenGL 3.3 context on a window, through WGL. Few of Windows' drivers offer OpenGL ES.
class GlContext {
public:
    explicit GlContext(Window& window) : window_(window) {}
    GlContext(const GlContext&) = delete;

    [[nodiscard]] abi::Ref<abi::GlApi> api();
    [[nodiscard]] bool is_open() const { return context_ != nullptr; }
    /// Shows the frame. True if that should have waited for the display.
    bool show();
    /// True if the driver has thrown the open context away, as it does after a GPU hangs or its driver is updated.
    [[nodiscard]] bool was_reset() const { return reset_status_ && reset_status_() != 0; }

private:
    const char* open();
    [[nodiscard]] HGLRC create_context();
    void make_current();
    void close();

    Window& window_;
    HDC surface_ = nullptr;
    HGLRC context_ = nullptr;
    bool waits_ = false;
    uint32_t (*reset_status_)() = nullptr; ///< Null if the driver does not report resets.
};

} // namespace pipit::platform::win32
