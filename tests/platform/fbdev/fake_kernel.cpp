#include "platform/fbdev/fake_kernel.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace pipit::test {
namespace {

namespace fs = std::filesystem;

void require(bool holds) {
    if (!holds) throw std::system_error(errno, std::generic_category());
}

DriverState& shared_state() {
    void* memory = mmap(nullptr, sizeof(DriverState), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(memory != MAP_FAILED);
    return *new (memory) DriverState;
}

bool is_file(int file, const char* path) {
    struct stat open{};
    struct stat named{};
    return fstat(file, &open) == 0 && stat(path, &named) == 0 && open.st_ino == named.st_ino;
}

void write_bits(const std::vector<uint16_t>& codes, void* out, size_t size) {
    std::memset(out, 0, size);
    for (const uint16_t code : codes) static_cast<uint8_t*>(out)[code / 8] |= 1 << code % 8;
}

} // namespace

void Gadget::report(std::vector<Change> changes) const {
    changes.push_back({EV_SYN, SYN_REPORT});
    for (const auto [type, code, value] : changes) {
        const input_event event{.type = type, .code = code, .value = value};
        require(write(*pipe, &event, sizeof event) == sizeof event);
    }
}

void Gadget::unplug() {
    fs::remove(path);
    pipe = platform::Descriptor();
}

FakeKernel::FakeKernel(const Panel& form) : Kernel(root_), panel(form), driver(shared_state()) {
    (fs::temp_directory_path() / "pipit-handheld-XXXXXX").string().copy(root_, sizeof root_ - 1);
    require(mkdtemp(root_) != nullptr);
    put("/dev/fb0", std::string(size_t{pitch()} * panel.height * panel.pages, '\x55'));
    put("/dev/tty0", "");
    fs::create_directories(locate("/dev/input").text);
    driver.mode = {.xres = panel.width,
                   .yres = panel.height,
                   .xres_virtual = panel.width,
                   .yres_virtual = panel.height,
                   .bits_per_pixel = panel.bits,
                   .red = panel.red,
                   .green = panel.green,
                   .blue = panel.blue,
                   .transp = panel.alpha};
}

FakeKernel::~FakeKernel() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
    munmap(&driver, sizeof driver);
}

bool FakeKernel::control(int file, unsigned long request, void* argument) {
    int error = ENOTTY;
    if (is_file(file, locate("/dev/fb0").text)) error = control_screen(request, argument);
    if (is_file(file, locate("/dev/tty0").text)) error = control_console(request, argument);
    for (Gadget& gadget : gadgets_) {
        if (gadget.pipe && is_file(file, gadget.path.c_str())) error = control_gadget(gadget, request, argument);
    }
    errno = error;
    return error == 0;
}

void FakeKernel::put(const char* path, std::string_view text) const {
    const fs::path file = locate(path).text;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << text;
}

std::string FakeKernel::contents(const char* path) const {
    std::stringstream text;
    text << std::ifstream(locate(path).text, std::ios::binary).rdbuf();
    return text.str();
}

Gadget& FakeKernel::plug(int number, Gadget gadget) {
    gadget.path = locate("/dev/input/event").text + std::to_string(number);
    require(mkfifo(gadget.path.c_str(), 0600) == 0);
    gadget.pipe = open(locate(gadget.path.c_str() + std::strlen(root_)), O_RDWR);
    return gadgets_.emplace_back(std::move(gadget));
}

uint32_t FakeKernel::pixel(uint32_t column, uint32_t row) const {
    uint32_t value = 0;
    const uint32_t size = panel.bits / 8;
    require(pread(*open(locate("/dev/fb0"), O_RDONLY), &value, size,
                  (driver.shown_row + row) * pitch() + column * size) > 0);
    return value;
}

int FakeKernel::control_screen(unsigned long request, void* argument) {
    auto* mode = static_cast<fb_var_screeninfo*>(argument);
    switch (request) {
        case FBIOGET_VSCREENINFO: *mode = driver.mode; return 0;
        case FBIOGET_FSCREENINFO:
            *static_cast<fb_fix_screeninfo*>(argument) = {.smem_len = pitch() * panel.height * panel.pages,
                                                          .type = FB_TYPE_PACKED_PIXELS,
                                                          .visual = FB_VISUAL_TRUECOLOR,
                                                          .line_length = pitch()};
            return 0;
        case FBIOPUT_VSCREENINFO:
            if (mode->yres_virtual > panel.height * panel.pages) return EINVAL;
            driver.mode = *mode;
            return 0;
        case FBIOPAN_DISPLAY:
            if (!panel.pans || mode->yoffset + panel.height > driver.mode.yres_virtual) return EINVAL;
            if (panel.pan_waits) usleep(5000);
            driver.shown_row = mode->yoffset;
            ++driver.pans;
            return 0;
        case FBIO_WAITFORVSYNC: ++driver.vsyncs; return panel.has_vsync ? 0 : ENOTTY;
        default: return ENOTTY;
    }
}

int FakeKernel::control_console(unsigned long request, void* argument) {
    switch (request) {
        case KDGETMODE: *static_cast<int*>(argument) = driver.console_mode; return 0;
        case KDSETMODE: driver.console_mode = static_cast<int>(reinterpret_cast<intptr_t>(argument)); return 0;
        case TCFLSH: driver.console_flushed = true; return 0;
        default: return ENOTTY;
    }
}

int FakeKernel::control_gadget(Gadget& gadget, unsigned long request, void* argument) {
    const size_t size = _IOC_SIZE(request);
    std::vector<uint16_t> axes;
    for (const auto& [axis, range] : gadget.axes) {
        axes.push_back(axis);
        if (request != EVIOCGABS(axis)) continue;
        *static_cast<input_absinfo*>(argument) = range;
        return 0;
    }
    const std::pair<unsigned long, const std::vector<uint16_t>&> lists[] = {{EVIOCGBIT(EV_KEY, size), gadget.keys},
                                                                            {EVIOCGBIT(EV_ABS, size), axes},
                                                                            {EVIOCGPROP(size), gadget.properties},
                                                                            {EVIOCGKEY(size), gadget.held}};
    for (const auto& [known, codes] : lists) {
        if (request != known) continue;
        write_bits(codes, argument, size);
        return 0;
    }
    if (request == EVIOCGMTSLOTS(size)) {
        auto* answer = static_cast<int32_t*>(argument);
        std::ranges::copy(gadget.slots[static_cast<uint16_t>(*answer)], answer + 1);
    } else if (request == EVIOCGID) {
        *static_cast<input_id*>(argument) = gadget.id;
    } else if (request == EVIOCGRAB) {
        gadget.grabbed = argument != nullptr;
    } else {
        return EINVAL;
    }
    return 0;
}

} // namespace pipit::test
