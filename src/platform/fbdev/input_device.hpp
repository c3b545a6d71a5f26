#pragma once

#include <linux/input.h>

#include <climits>
#include <optional>

#include <pipit/abi/event.hpp>
#include <pipit/base/buffer.hpp>

#include "platform/fbdev/kernel.hpp"

namespace pipit::platform::fbdev {

using Events = Buffer<abi::Event>;

/// A bit for each code, as the kernel lays them out.
template <size_t count>
struct Bits {
    static constexpr size_t word_bits = CHAR_BIT * sizeof(long);
    unsigned long words[(count + word_bits - 1) / word_bits]{};

    bool operator==(const Bits&) const = default;
    [[nodiscard]] bool operator[](size_t code) const { return (words[code / word_bits] >> code % word_bits & 1) != 0; }
    void set(size_t code, bool on) {
        if (code < count && (*this)[code] != on) words[code / word_bits] ^= 1ul << code % word_bits;
    }
};

/// One evdev device. It keeps the state that the kernel's events describe, and reports how that changes.
class InputDevice {
public:
    /// The gamepad that the handheld's own buttons and sticks make up, however many devices they are.
    static constexpr uint32_t built_in_pad = 0;

    /// `number` is the N of eventN. Touches are mapped to `screen`.
    InputDevice(Kernel& kernel, Descriptor file, uint32_t number, const abi::Screen& screen);

    [[nodiscard]] int file() const { return *file_; }
    [[nodiscard]] uint32_t number() const { return number_; }
    /// As `abi::Controls` bits.
    [[nodiscard]] uint32_t controls() const { return controls_; }
    /// Its gamepad's id, if it is one.
    [[nodiscard]] std::optional<uint32_t> pad() const { return pad_; }
    /// False if it can report nothing that a game reads.
    [[nodiscard]] bool useful() const { return useful_; }

    /// Adds what has happened. False if the device is gone, and then it has let go of everything.
    [[nodiscard]] bool read(Events& events);

private:
    static constexpr size_t max_contacts = 16;
    static constexpr size_t axis_count = ABS_MT_TOUCH_MAJOR - 1;

    enum class Touches : uint8_t { none, single, listed, slotted };

    struct Contact {
        int32_t id = -1; ///< Negative if there is none.
        int32_t x = 0;
        int32_t y = 0;
        int32_t pressure = 0;

        bool operator==(const Contact&) const = default;
    };

    struct State {
        Bits<KEY_CNT> keys;
        int32_t axes[axis_count]{};
        Contact contacts[max_contacts];
    };

    void classify();
    void take(const input_event& event, Events& events);
    void take_contact(uint16_t code, int32_t value);
    void ask_for_positions();
    void catch_up(Events& events);
    void report(Events& events, bool events_lost);
    void report_key(uint16_t code, bool on, Events& events) const;
    void report_axis(uint16_t code, Events& events) const;
    void report_touches(Events& events, bool events_lost);
    [[nodiscard]] abi::Event touch(abi::EventKind kind, const Contact& contact) const;
    /// From 0 to 1.
    [[nodiscard]] float fraction(uint16_t axis, int32_t value) const;

    Kernel& kernel_;
    Descriptor file_;
    uint32_t number_;
    abi::Screen screen_;
    input_id id_{};
    Bits<KEY_CNT> has_key_;
    Bits<ABS_CNT> has_axis_;
    input_absinfo ranges_[ABS_CNT]{};
    uint32_t controls_ = 0;
    std::optional<uint32_t> pad_;
    Touches touches_ = Touches::none;
    bool useful_ = false;

    State now_;
    State reported_;
    size_t slot_ = 0; ///< The contact that events are about.
};

} // namespace pipit::platform::fbdev
