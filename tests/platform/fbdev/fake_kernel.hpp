#pragma once

// A handheld's kernel, as its documentation describes it. Its devices are plain files and pipes in a folder of its own.

#include <linux/fb.h>
#include <linux/input.h>
#include <linux/kd.h>

#include <atomic>
#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "platform/fbdev/kernel.hpp"

namespace pipit::test {

struct Panel {
    uint32_t width = 64; ///< As it lies in memory.
    uint32_t height = 96;
    uint32_t bits = 32;
    fb_bitfield red{16, 8};
    fb_bitfield green{8, 8};
    fb_bitfield blue{0, 8};
    fb_bitfield alpha{};
    uint32_t padding = 0; ///< Bytes after each row.
    uint32_t pages = 2;   ///< How many its memory holds. Its mode starts with one.
    bool pans = true;
    bool pan_waits = false;
    bool has_vsync = true;
};

/// What the drivers remember. A child process shares it.
struct DriverState {
    fb_var_screeninfo mode{};
    std::atomic<uint32_t> shown_row = 0;
    std::atomic<int> console_mode = KD_TEXT;
    std::atomic<bool> console_flushed = false;
    std::atomic<int> pans = 0;
    std::atomic<int> vsyncs = 0;
};

struct Gadget {
    std::vector<uint16_t> keys;
    std::map<uint16_t, input_absinfo> axes;
    std::vector<uint16_t> properties;
    input_id id{.bustype = BUS_HOST};

    // What it answers when asked for its state.
    std::vector<uint16_t> held;
    std::map<uint16_t, std::vector<int32_t>> slots;
    bool grabbed = false;

    std::string path;
    platform::Descriptor pipe{-1};

    struct Change {
        uint16_t type;
        uint16_t code;
        int32_t value = 0;
    };
    /// Queues the changes, and then a SYN_REPORT.
    void report(std::vector<Change> changes) const;
    void unplug();
};

class FakeKernel final : public platform::fbdev::Kernel {
public:
    explicit FakeKernel(const Panel& form = {});
    FakeKernel(const FakeKernel&) = delete;
    ~FakeKernel();

    Panel panel;
    DriverState& driver;
    std::map<std::string, void*> alsa;

    bool control(int file, unsigned long request, void* argument) override;
    void* alsa_function(const char* name) override { return alsa.contains(name) ? alsa[name] : nullptr; }

    /// Makes a file, and the folders above it.
    void put(const char* path, std::string_view text) const;
    /// Empty if there is no such file.
    [[nodiscard]] std::string contents(const char* path) const;
    /// As /dev/input/event`number`.
    Gadget& plug(int number, Gadget gadget);
    /// A pixel of the page that is on show, as it lies in memory.
    [[nodiscard]] uint32_t pixel(uint32_t column, uint32_t row) const;

private:
    [[nodiscard]] uint32_t pitch() const { return panel.width * panel.bits / 8 + panel.padding; }
    [[nodiscard]] int control_screen(unsigned long request, void* argument);
    [[nodiscard]] int control_console(unsigned long request, void* argument);
    [[nodiscard]] static int control_gadget(Gadget& gadget, unsigned long request, void* argument);

    char root_[256]{};
    std::list<Gadget> gadgets_;
};

} // namespace pipit::test
