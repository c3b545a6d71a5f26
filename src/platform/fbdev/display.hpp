#pragma once

#include <linux/fb.h>

#include <pipit/abi/event.hpp>
#include <pipit/base/result.hpp>

#include "platform/fbdev/kernel.hpp"

namespace pipit::platform::fbdev {

/// The frame buffer, in the mode that it is found in, and the text console that shares it.
class Display {
public:
    explicit Display(Kernel& kernel) : kernel_(kernel) {}
    Display(const Display&) = delete;
    ~Display();

    /// Takes `device` from the console. `rotation` is in degrees clockwise; with none, the console's is used.
    Result<> open(const char* device, const char* rotation);
    /// Gives the console its mode and its screen back. A signal handler may call it.
    void restore();

    /// With no controls.
    [[nodiscard]] const abi::Screen& screen() const { return screen_; }
    /// Shows a picture that has the screen's form. True if that should have waited for the display.
    bool show(const abi::Framebuffer& picture);

private:
    Result<> choose_turns(const char* rotation);
    void take_console();
    [[nodiscard]] bool read_mode();
    void ask_for_second_page();
    void describe_screen();
    void try_flipping();
    void copy(const abi::Framebuffer& picture, uint32_t first_row);
    [[nodiscard]] bool pan(uint32_t first_row);
    bool wait_for_vsync();
    [[nodiscard]] bool holds_pages(uint32_t count) const;

    Kernel& kernel_;
    Descriptor device_;
    Descriptor console_;
    int console_mode_ = 0;
    fb_var_screeninfo first_mode_{};
    fb_var_screeninfo mode_{};
    fb_fix_screeninfo layout_{};
    std::span<std::byte> mapping_;
    std::byte* memory_ = nullptr;
    abi::Screen screen_;
    bool repacks_ = false; ///< The renderer has no such format, so each pixel is converted as it is copied.
    bool flips_ = false;
    bool has_vsync_ = true;
    bool pan_waits_ = false; ///< The driver returns from a flip only once it has happened.
    uint32_t shown_row_ = 0; ///< Where the page that is on show starts.
};

} // namespace pipit::platform::fbdev
