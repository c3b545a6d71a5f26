#pragma once

// Windows' headers, its handles and its text.

#include <windows.h>

#include <memory>
#include <string>

namespace pipit::platform::win32 {

struct HandleCloser {
    /// It leaves the last error alone.
    void operator()(HANDLE handle) const;
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// An event that one wait resets.
[[nodiscard]] inline Handle make_event() { return Handle(CreateEventW(nullptr, FALSE, FALSE, nullptr)); }

[[nodiscard]] std::wstring to_wide(std::string_view utf8);
[[nodiscard]] std::string to_utf8(std::wstring_view wide);
/// The system's words for an error code.
[[nodiscard]] std::string describe_error(DWORD code);

/// Sends standard output and error where the caller expects them, byte for byte: to the pipes or files that were given,
/// or else to the console that started this program. False if there is nowhere for errors to go.
bool open_streams(bool use_console);

} // namespace pipit::platform::win32
