#pragma once

#include <pipit/abi/module.hpp>
#include <pipit/base/buffer.hpp>

namespace pipit::platform {

/// Keeps messages for the game until `DeviceApi::messages` asks. A platform that posts from another thread locks
/// around both calls, and need not while the engine reads what it took.
class Inbox {
public:
    /// `text` is UTF-8.
    void post(const char* text) {
        const size_t size = std::strlen(text) + 1;
        std::memcpy(waiting_.extend(size), text, size);
    }

    /// All that was posted since the last call. It lasts until the next.
    void take(abi::Array<char>* out) {
        std::swap(waiting_, taken_);
        waiting_.clear();
        *out = abi::array_of(taken_);
    }

private:
    Buffer<char> waiting_;
    Buffer<char> taken_;
};

} // namespace pipit::platform
