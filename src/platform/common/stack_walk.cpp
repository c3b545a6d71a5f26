#include "platform/common/stack_walk.hpp"

#include <algorithm>
#include <utility>

#include <pipit/base/math.hpp>

namespace pipit::platform {
namespace {

constexpr uintptr_t word = sizeof(uintptr_t);
/// A call that goes further than this before an instruction is not taken to have led to it.
constexpr uintptr_t largest_function = 32 << 10;
constexpr uintptr_t deepest_search = 1 << 20;

/// The sanitizers would object to the gaps between a stack's variables.
template <class T>
__attribute__((no_sanitize("address", "thread", "undefined"))) T peek(uintptr_t address) {
    T value;
    __builtin_memcpy(&value, reinterpret_cast<const void*>(address), sizeof value); // NOLINT(performance-no-int-to-ptr)
    return value;
}

/// The instruction before a return address.
struct Call {
    enum class Kind : uint8_t { none, direct, indirect, to_other_module };

    Kind kind = Kind::none;
    uintptr_t target = 0; ///< Of a direct one.
};

/// No call or stub below is longer.
constexpr uintptr_t longest_instruction = 8;

bool has_room(const CodeModule& module, uintptr_t address) {
    return address >= module.code_begin && address <= module.code_end - longest_instruction;
}

#if defined(__x86_64__)

Call call_before(const CodeModule& module, uintptr_t end) {
    if (const uintptr_t target = end + static_cast<uintptr_t>(peek<int32_t>(end - 4));
        peek<uint8_t>(end - 5) == 0xe8 && has_room(module, target)) {
        // The linker's stub jumps through a table, perhaps after ENDBR64.
        const uintptr_t jump = peek<uint32_t>(target) == 0xfa1e0ff3 ? target + 4 : target;
        const bool is_stub = peek<uint16_t>(jump) == 0x25ff || peek<uint16_t>(jump) == 0xfff2;
        return {is_stub ? Call::Kind::to_other_module : Call::Kind::direct, target};
    }
    if (peek<uint16_t>(end - 6) == 0x15ff) return {Call::Kind::to_other_module};
    // FF /2, whose length follows from its second byte.
    for (const uint32_t length : {2, 3, 4, 6, 7}) {
        const auto operand = peek<uint8_t>(end - length + 1);
        const uint32_t mode = operand >> 6;
        const uint32_t expected = 2 + (mode != 3 && operand % 8 == 4) + (mode == 1 ? 1 : mode == 2 ? 4 : 0);
        if (peek<uint8_t>(end - length) == 0xff && operand / 8 % 8 == 2 && length == expected)
            return {Call::Kind::indirect};
    }
    return {};
}

#elif defined(__aarch64__)

Call call_before(const CodeModule& module, uintptr_t end) {
    if (end % 4 != 0) return {};
    const auto instruction = peek<uint32_t>(end - 4);
    if ((instruction & 0xfffffc1f) == 0xd63f0000) return {Call::Kind::indirect}; // BLR
    const uintptr_t target = end - 4 + static_cast<uintptr_t>(static_cast<int32_t>(instruction << 6) >> 4);
    if (instruction >> 26 != 0x25 || !has_room(module, target)) return {};    // BL
    const bool is_stub = (peek<uint32_t>(target) & 0x9f00001f) == 0x90000010; // ADRP X16
    return {is_stub ? Call::Kind::to_other_module : Call::Kind::direct, target};
}

#elif defined(__arm__)

/// It knows only Thumb code, whose addresses are odd. The linker's stubs are ARM code.
Call call_before(const CodeModule& /*module*/, uintptr_t end) {
    if (end % 2 == 0) return {};
    const uint32_t first = peek<uint16_t>(end - 5);
    const uint32_t second_half = peek<uint16_t>(end - 3);
    if ((second_half & 0xff87) == 0x4780) return {Call::Kind::indirect};           // BLX Rm
    if ((first & 0xf800) != 0xf000 || (second_half & 0xc000) != 0xc000) return {}; // BL or BLX
    if ((second_half & 0x1000) == 0) return {Call::Kind::to_other_module};
    const uint32_t sign = first >> 10 & 1;
    const uint32_t offset = sign << 24 | (~(second_half >> 13 ^ sign) & 1) << 23 |
                            (~(second_half >> 11 ^ sign) & 1) << 22 | (first & 0x3ff) << 12 |
                            (second_half & 0x7ff) << 1;
    return {Call::Kind::direct, end - 1 + static_cast<uintptr_t>(static_cast<int32_t>(offset << 7) >> 7)};
}

#else

Call call_before(const CodeModule& /*module*/, uintptr_t /*end*/) { return {}; }

#endif

#if defined(__arm__)
constexpr uintptr_t back_into_call = 2;
#else
constexpr uintptr_t back_into_call = 1;
#endif

class Walk {
public:
    Walk(const ThreadState& thread, std::span<const CodeModule> modules, Stack& stack)
        : modules_(modules),
          stack_(stack),
          begin_((thread.stack_begin + word - 1) / word * word),
          end_(min(thread.stack_end, begin_ + deepest_search)),
          frame_(thread.frame) {
        add(thread.instruction);
        // A function that calls no other leaves its return address in the link register.
        const bool saved = is_frame(frame_, begin_) && peek<uintptr_t>(frame_ + word) == thread.link;
        const bool pushed = thread.link != 0 && !saved && take_if_likely(thread.link, is_frame(frame_, begin_));
        skipped_ = pushed ? thread.link : 0;
    }

    void run() {
        for (uintptr_t slot = begin_; slot + word <= end_ && stack_.frames().count < abi::max_crash_frames;
             slot += word) {
            const auto value = peek<uintptr_t>(slot);
            if (call_at(value).kind == Call::Kind::none) continue;
            const bool linked = slot == frame_ + word;
            const bool chain_ahead = !linked && is_frame(frame_, slot);
            if (linked) {
                add(value - back_into_call);
            } else if (value == std::exchange(skipped_, 0) || !take_if_likely(value, chain_ahead)) {
                continue;
            }
            // Where the chain was lost, the word below may take it up again.
            if (!chain_ahead && slot > begin_) frame_ = peek<uintptr_t>(slot - word);
        }
    }

private:
    [[nodiscard]] const CodeModule* module_at(uintptr_t address) const {
        const auto found = std::ranges::find_if(modules_, [address](const CodeModule& module) {
            return address >= module.code_begin && address < module.code_end;
        });
        return found == modules_.end() ? nullptr : &*found;
    }

    [[nodiscard]] Call call_at(uintptr_t return_address) const {
        const CodeModule* module = module_at(return_address - back_into_call);
        return module && has_room(*module, return_address - longest_instruction) ? call_before(*module, return_address)
                                                                                 : Call{};
    }

    /// True if `frame` points to a saved frame pointer and a return address, at or above `lowest`.
    [[nodiscard]] bool is_frame(uintptr_t frame, uintptr_t lowest) const {
        return frame % word == 0 && frame >= lowest && frame < end_ && end_ - frame >= 2 * word &&
               call_at(peek<uintptr_t>(frame + word)).kind != Call::Kind::none;
    }

    /// Adds a return address that no frame pointer vouches for, if its call may have led to the last frame.
    bool take_if_likely(uintptr_t address, bool chain_ahead) {
        const auto [kind, target] = call_at(address);
        const CodeModule* inner = module_at(last_);
        const bool calls_earlier_function = target < address && address <= last_;
        const bool likely = kind == Call::Kind::direct ? last_ - target < largest_function && !calls_earlier_function
                            : kind == Call::Kind::indirect
                                ? !chain_ahead || !inner
                                : kind != Call::Kind::none && module_at(address - 1) != inner;
        if (likely) add(address - back_into_call);
        return likely;
    }

    void add(uintptr_t address) {
        stack_.add(module_at(address), address);
        last_ = address;
    }

    std::span<const CodeModule> modules_;
    Stack& stack_;
    uintptr_t begin_;
    uintptr_t end_;
    uintptr_t frame_;
    uintptr_t last_ = 0;
    uintptr_t skipped_ = 0; ///< It came from the link register, and may be on the stack too.
};

} // namespace

void CodeModule::set_name(std::string_view path, char separator) {
    path.remove_prefix(path.rfind(separator) + 1);
    const size_t size = min(path.size(), sizeof name - 1);
    std::copy_n(path.begin(), size, name);
    name[size] = 0;
}

void Stack::add(const CodeModule* module, uintptr_t address) {
    if (frame_count_ == abi::max_crash_frames) return;
    uint32_t place = 0;
    while (module && place < module_count_ && modules_[place].name.data != module->name) ++place;
    if (!module || place == abi::max_crash_modules) {
        frames_[frame_count_++] = {.address = address};
        return;
    }
    module_count_ = max(module_count_, place + 1);
    modules_[place] = {abi::array_of(std::string_view(module->name)), module->build_id, module->load_address,
                       module->code_end - module->load_address};
    frames_[frame_count_++] = {place, address - module->load_address};
}

void Stack::walk(const ThreadState& thread, std::span<const CodeModule> modules) { Walk(thread, modules, *this).run(); }

} // namespace pipit::platform
