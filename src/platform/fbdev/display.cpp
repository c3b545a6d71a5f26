#include "platform/fbdev/display.hpp"

#include <fcntl.h>
#include <linux/kd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <termios.h>

#include <cstring>

#include <pipit/base/format.hpp>

#include "platform/common/session.hpp"

namespace pipit::platform::fbdev {
namespace {

using abi::PixelFormat;

/// For a request whose argument is a number.
void* by_value(int value) { return reinterpret_cast<void*>(intptr_t{value}); } // NOLINT(performance-no-int-to-ptr)

bool is_direct_color(const fb_var_screeninfo& mode, const fb_fix_screeninfo& layout) {
    const uint32_t bits = mode.bits_per_pixel;
    const auto fits = [bits](const fb_bitfield& field) {
        return field.length > 0 && field.length <= 16 && field.offset + field.length <= bits;
    };
    return layout.type == FB_TYPE_PACKED_PIXELS && (bits == 16 || bits == 24 || bits == 32) && fits(mode.red) &&
           fits(mode.green) && fits(mode.blue) && (mode.transp.length == 0 || fits(mode.transp));
}

/// The format in which a renderer can write the mode's pixels, if there is one.
std::optional<PixelFormat> format_of(const fb_var_screeninfo& mode) {
    const auto is = [&mode](uint32_t bits, fb_bitfield red, fb_bitfield green, fb_bitfield blue) {
        const auto same = [](fb_bitfield a, fb_bitfield b) { return a.offset == b.offset && a.length == b.length; };
        return mode.bits_per_pixel == bits && same(mode.red, red) && same(mode.green, green) && same(mode.blue, blue);
    };
    if (is(32, {16, 8}, {8, 8}, {0, 8})) return PixelFormat::bgra8888;
    if (is(32, {0, 8}, {8, 8}, {16, 8})) return PixelFormat::rgba8888;
    if (is(16, {11, 5}, {5, 6}, {0, 5})) return PixelFormat::rgb565;
    if (is(16, {8, 4}, {4, 4}, {0, 4}) && mode.transp.length == 0) return PixelFormat::rgb444;
    return std::nullopt;
}

/// Many drivers give no timings, or made-up ones.
uint32_t refresh_rate_of(const fb_var_screeninfo& mode) {
    const uint64_t columns = uint64_t{mode.xres} + mode.left_margin + mode.right_margin + mode.hsync_len;
    const uint64_t rows = uint64_t{mode.yres} + mode.upper_margin + mode.lower_margin + mode.vsync_len;
    const uint64_t picoseconds = columns * rows * mode.pixclock;
    const uint64_t rate = picoseconds > 0 ? (1'000'000'000'000 + picoseconds / 2) / picoseconds : 0;
    return rate >= 24 && rate <= 240 ? static_cast<uint32_t>(rate) : 60;
}

/// From rgba8888 to the mode's own pixels, opaque.
void repack(const std::byte* from, const fb_var_screeninfo& mode, std::byte* to) {
    const auto place = [](std::byte level, const fb_bitfield& field) {
        return static_cast<uint32_t>(level) * 0x101 >> (16 - field.length) << field.offset;
    };
    const uint32_t opaque = mode.transp.length > 0 ? place(std::byte{255}, mode.transp) : 0;
    const uint32_t size = mode.bits_per_pixel / 8;
    for (uint32_t x = 0; x < mode.xres; ++x, from += 4) {
        const uint32_t pixel =
            opaque | place(from[0], mode.red) | place(from[1], mode.green) | place(from[2], mode.blue);
        for (uint32_t i = 0; i < size; ++i) *to++ = static_cast<std::byte>(pixel >> 8 * i);
    }
}

} // namespace

Display::~Display() {
    if (memory_) {
        std::memset(memory_, 0, static_cast<size_t>(mapping_.data() + mapping_.size() - memory_));
        munmap(mapping_.data(), mapping_.size());
    }
    restore();
}

Result<> Display::open(const char* device, const char* rotation) {
    const auto failure = [device](const char* verb, const char* fix) {
        return Error{format("%s: cannot %s it: %s. %s", device, verb, std::strerror(errno), fix)};
    };
    constexpr char name_another[] = "Name the screen's frame buffer in FRAMEBUFFER, or use --headless";
    if (Result<> chosen = choose_turns(rotation); !chosen) return chosen;
    device_ = Kernel::open(kernel_.locate(device), O_RDWR);
    if (!device_) return failure("open", errno == EACCES ? "Add this user to the group 'video'" : name_another);
    if (!read_mode()) return failure("get the mode of", name_another);
    if (!is_direct_color(mode_, layout_)) {
        return Error{format("%s: its %u-bit pixels are not red, green and blue; change that with `fbset -depth 32`",
                            device, mode_.bits_per_pixel)};
    }

    first_mode_ = mode_;
    take_console();
    if (!holds_pages(2)) ask_for_second_page();
    if (min(mode_.xres, mode_.yres) == 0 || max(mode_.xres, mode_.yres) > uint32_t{abi::max_image_side} ||
        !holds_pages(1) || layout_.line_length < mode_.xres * (mode_.bits_per_pixel / 8)) {
        return Error{
            format("%s: its driver gives an impossible mode, of %ux%u with rows of %u bytes; set one with `fbset`",
                   device, mode_.xres, mode_.yres, layout_.line_length)};
    }

    // A mapping starts on a page, and the pixels need not.
    const size_t lead = layout_.smem_start % static_cast<size_t>(sysconf(_SC_PAGESIZE));
    void* start = mmap(nullptr, lead + layout_.smem_len, PROT_READ | PROT_WRITE, MAP_SHARED, *device_, 0);
    if (start == MAP_FAILED) return failure("map", name_another);
    mapping_ = {static_cast<std::byte*>(start), lead + layout_.smem_len};
    memory_ = mapping_.data() + lead;
    std::memset(memory_, 0, layout_.smem_len);

    kernel_.control(*device_, FBIOBLANK, by_value(FB_BLANK_UNBLANK));
    describe_screen();
    try_flipping();
    return {};
}

void Display::restore() {
    if (first_mode_.xres > 0) {
        fb_var_screeninfo mode = first_mode_;
        mode.activate = FB_ACTIVATE_NOW;
        kernel_.control(*device_, FBIOPUT_VSCREENINFO, &mode);
        kernel_.control(*device_, FBIOPAN_DISPLAY, &mode);
    }
    if (!console_) return;
    kernel_.control(*console_, KDSETMODE, by_value(console_mode_));
    kernel_.control(*console_, TCFLSH, by_value(TCIFLUSH)); // Or the shell would get what the buttons typed.
}

bool Display::show(const abi::Framebuffer& picture) {
    if (flips_) {
        const uint32_t hidden_row = shown_row_ == 0 ? mode_.yres : 0;
        copy(picture, hidden_row);
        // The page that was on show is the next to be written, so the flip must have happened by then.
        if (pan(hidden_row)) return pan_waits_ || wait_for_vsync();
        if (errno != EINTR && errno != EBUSY) flips_ = false;
    }
    const bool waited = wait_for_vsync();
    copy(picture, shown_row_);
    return waited;
}

Result<> Display::choose_turns(const char* rotation) {
    if (!rotation || !*rotation) {
        char room[8];
        const std::string_view turns = Kernel::read_line(kernel_.locate("/sys/class/graphics/fbcon/rotate"), room);
        screen_.buffer_turns = turns.empty() ? 0 : static_cast<uint32_t>(turns[0] - '0') % 4;
        return {};
    }
    for (const char* degrees : {"0", "90", "180", "270"}) {
        if (std::strcmp(rotation, degrees) == 0) return {};
        ++screen_.buffer_turns;
    }
    return Error{format("PIPIT_ROTATE is '%s'; make it 0, 90, 180 or 270", rotation)};
}

void Display::take_console() {
    // The first is the console that is on show. Without the right to that, the user may have logged in on it.
    for (const char* path : {"/dev/tty0", "/dev/tty"}) {
        Descriptor console = Kernel::open(kernel_.locate(path), O_RDWR);
        if (!console || !kernel_.control(*console, KDGETMODE, &console_mode_)) continue;
        console_ = std::move(console);
        kernel_.control(*console_, KDSETMODE, by_value(KD_GRAPHICS));
        return;
    }
}

bool Display::read_mode() {
    if (!kernel_.control(*device_, FBIOGET_VSCREENINFO, &mode_) ||
        !kernel_.control(*device_, FBIOGET_FSCREENINFO, &layout_)) {
        return false;
    }
    if (layout_.line_length == 0) layout_.line_length = mode_.xres_virtual * (mode_.bits_per_pixel / 8);
    return true;
}

void Display::ask_for_second_page() {
    fb_var_screeninfo wanted = mode_;
    wanted.yres_virtual = 2 * mode_.yres;
    wanted.xoffset = wanted.yoffset = 0;
    wanted.activate = FB_ACTIVATE_NOW;
    // A driver may grant something else, so read back what it did.
    if (kernel_.control(*device_, FBIOPUT_VSCREENINFO, &wanted) && !(read_mode() && is_direct_color(mode_, layout_)))
        mode_.xres = 0;
}

void Display::describe_screen() {
    const bool sideways = screen_.buffer_turns % 2 != 0;
    screen_.width = static_cast<int32_t>(sideways ? mode_.yres : mode_.xres);
    screen_.height = static_cast<int32_t>(sideways ? mode_.xres : mode_.yres);
    screen_.safe = {0, 0, screen_.width, screen_.height};
    screen_.refresh_rate = refresh_rate_of(mode_);
    // The width in millimetres is 0 or -1 where it is unknown.
    const float dpi = mode_.width > 0 ? 25.4f * static_cast<float>(mode_.xres) / static_cast<float>(mode_.width) : 0;
    if (dpi >= 30 && dpi <= 800) screen_.dpi = dpi;
    const std::optional<PixelFormat> format = format_of(mode_);
    repacks_ = !format;
    screen_.format = format.value_or(PixelFormat::rgba8888);
}

void Display::try_flipping() {
    const bool room = (uint64_t{mode_.yoffset} + mode_.yres) * layout_.line_length <= layout_.smem_len;
    shown_row_ = room ? mode_.yoffset : 0;
    flips_ = holds_pages(2);
    // No driver says whether a flip waits for the display, and to wait again would halve the frame rate.
    int64_t quickest = INT64_MAX;
    for (uint32_t i = 0; flips_ && i < 4; ++i) {
        const int64_t began = steady_time();
        flips_ = pan(i % 2 == 0 ? mode_.yres : 0);
        if (i > 0) quickest = min(quickest, steady_time() - began);
    }
    pan_waits_ = quickest > 2'000'000;
    if (!flips_) static_cast<void>(pan(0));
}

void Display::copy(const abi::Framebuffer& picture, uint32_t first_row) {
    // The frame buffer is uncached, so it is only ever written, and in order.
    std::byte* to = memory_ + size_t{first_row} * layout_.line_length;
    const std::byte* from = picture.pixels;
    for (uint32_t y = 0; y < mode_.yres; ++y, to += layout_.line_length, from += picture.pitch) {
        if (repacks_) {
            repack(from, mode_, to);
        } else {
            std::memcpy(to, from, size_t{mode_.xres} * (mode_.bits_per_pixel / 8));
        }
    }
}

bool Display::pan(uint32_t first_row) {
    fb_var_screeninfo mode = mode_;
    mode.xoffset = 0;
    mode.yoffset = first_row;
    mode.activate = FB_ACTIVATE_VBL;
    if (!kernel_.control(*device_, FBIOPAN_DISPLAY, &mode)) return false;
    shown_row_ = first_row;
    return true;
}

bool Display::wait_for_vsync() {
    uint32_t first_screen = 0;
    if (has_vsync_ && kernel_.control(*device_, FBIO_WAITFORVSYNC, &first_screen)) return true;
    // A driver whose interrupt never comes would take its whole time-out on every frame.
    has_vsync_ = has_vsync_ && errno == EINTR;
    return false;
}

bool Display::holds_pages(uint32_t count) const {
    const uint64_t rows = uint64_t{count} * mode_.yres;
    return (count == 1 || mode_.yres_virtual >= rows) && rows * layout_.line_length <= layout_.smem_len;
}

} // namespace pipit::platform::fbdev
