#include "platform/win32/system.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstdio>

#include <pipit/base/format.hpp>

namespace pipit::platform::win32 {

void HandleCloser::operator()(HANDLE handle) const {
    const DWORD error = GetLastError();
    CloseHandle(handle);
    SetLastError(error);
}

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): the size goes with it.
std::wstring to_wide(std::string_view utf8) {
    std::wstring wide(utf8.size(), 0);
    const auto size = static_cast<int>(utf8.size());
    wide.resize(static_cast<size_t>(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size)));
    return wide;
}

std::string to_utf8(std::wstring_view wide) {
    std::string utf8(3 * wide.size(), 0);
    const auto size = static_cast<int>(wide.size());
    utf8.resize(static_cast<size_t>(
        WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, utf8.data(), 3 * size, nullptr, nullptr)));
    return utf8;
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

std::string describe_error(DWORD code) {
    wchar_t room[256];
    const DWORD size = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0,
                                      room, std::size(room), nullptr);
    const std::wstring_view words(room, size);
    return size > 0 ? to_utf8(words.substr(0, words.find_last_not_of(L". \r\n") + 1)) : format("error 0x%lx", code);
}

bool open_streams(bool use_console) {
    const auto given = [](DWORD which) { return GetFileType(GetStdHandle(which)) != FILE_TYPE_UNKNOWN; };
    const bool has_output = given(STD_OUTPUT_HANDLE);
    const bool has_errors = given(STD_ERROR_HANDLE);
    const bool console = use_console && !(has_output && has_errors) && AttachConsole(ATTACH_PARENT_PROCESS);
    for (const auto& [stream, open] : {std::pair{stdout, has_output}, {stderr, has_errors}}) {
        if (open) _setmode(_fileno(stream), _O_BINARY);
        if (!open && console) std::freopen("CONOUT$", "w", stream);
    }
    std::setvbuf(stderr, nullptr, _IONBF, 0); // Windows buffers it unless it is a console, and a crash would lose that.
    return has_errors || console;
}

} // namespace pipit::platform::win32
