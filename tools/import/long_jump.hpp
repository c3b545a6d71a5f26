#pragma once

#include <csetjmp>
#include <string>

#include "support/failure.hpp"

namespace pipit::tools {

/// The way out of libpng and libjpeg, whose error handlers must not return and cannot throw through C.
class LongJump {
public:
    /// `pattern` is the message of a failure, with {} for the library's words.
    explicit LongJump(const char* pattern) : pattern_(pattern) {}

    /// Runs `calls`, which must own nothing with a destructor, and fails if they `escape`.
    template <class Calls>
    void guard(const Calls& calls) {
        if (setjmp(place_) != 0) fail(fmt::runtime(pattern_), cause_);
        calls();
    }
    [[noreturn]] void escape(const char* cause) {
        cause_ = cause;
        std::longjmp(place_, 1);
    }

private:
    const char* pattern_;
    std::string cause_;
    std::jmp_buf place_{};
};

} // namespace pipit::tools
