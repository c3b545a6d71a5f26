#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace pipit::tools {

/// How the tool's code reports what the user must fix. The message names the file, the cause and the fix.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws a `Failure`.
template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
    throw Failure(fmt::format(pattern, std::forward<Arguments>(arguments)...));
}

/// Calls `work`, and puts `place`, such as a file and line, before the message of its failure.
template <class Work>
auto at_place(std::string_view place, const Work& work) {
    try {
        return work();
    } catch (const Failure& failure) {
        fail("{}: {}", place, failure.what());
    }
}

} // namespace pipit::tools
