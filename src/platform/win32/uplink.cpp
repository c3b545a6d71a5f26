// Uploads from Windows, through WinHTTP.

#include <pipit/base/format.hpp>

#include "platform/common/threaded_https.hpp"
#include "platform/win32/disk.hpp"

// After windows.h.
#include <bcrypt.h>
#include <winhttp.h>

namespace pipit::platform::win32 {
namespace {

struct InternetCloser {
    void operator()(HINTERNET handle) const { WinHttpCloseHandle(handle); }
};
using Internet = std::unique_ptr<void, InternetCloser>;

std::string header(HINTERNET request, const wchar_t* name) {
    wchar_t text[2048];
    DWORD size = sizeof text;
    if (!WinHttpQueryHeaders(request, WINHTTP_QUERY_CUSTOM, name, text, &size, WINHTTP_NO_HEADER_INDEX)) return {};
    return to_utf8({text, size / sizeof(wchar_t)});
}

/// False leaves the cause as the last error.
bool send(HINTERNET request, Exchange& exchange) {
    // It checks the certificate by default. Without the last, it could answer a challenge with the player's login.
    DWORD unwanted = WINHTTP_DISABLE_REDIRECTS | WINHTTP_DISABLE_COOKIES | WINHTTP_DISABLE_AUTHENTICATION;
    const auto wait = static_cast<int>(exchange.seconds * 1000);
    const std::wstring headers = to_wide("Content-Type: " + exchange.content_type);
    const auto size = static_cast<DWORD>(exchange.body.size());
    DWORD written = 0;
    DWORD status = 0;
    DWORD status_size = sizeof status;
    if (!WinHttpSetOption(request, WINHTTP_OPTION_DISABLE_FEATURE, &unwanted, sizeof unwanted) ||
        !WinHttpSetTimeouts(request, wait, wait, wait, wait) || exchange.cancelled ||
        !WinHttpSendRequest(request, headers.c_str(), static_cast<DWORD>(headers.size()), nullptr, 0, size, 0) ||
        exchange.cancelled || !WinHttpWriteData(request, exchange.body.data(), size, &written) ||
        !WinHttpReceiveResponse(request, nullptr) ||
        !WinHttpQueryHeaders(request, WINHTTP_QUERY_STATUS_CODE | WINHTTP_QUERY_FLAG_NUMBER, nullptr, &status,
                             &status_size, WINHTTP_NO_HEADER_INDEX))
        return false;
    exchange.status = status;
    exchange.retry_after = header(request, L"Retry-After");
    exchange.rate_limits = header(request, L"X-Sentry-Rate-Limits");
    return true;
}

void post(Exchange& exchange, void* /*context*/) {
    const auto fail = [&exchange] { exchange.reason = format("WinHTTP failed with error %lu", GetLastError()); };
    const std::wstring url = to_wide(exchange.url);
    URL_COMPONENTS parts{.dwStructSize = sizeof parts, .dwHostNameLength = 1, .dwUrlPathLength = 1};
    if (!WinHttpCrackUrl(url.c_str(), 0, 0, &parts)) return fail();

    const DWORD access = exchange.loopback ? WINHTTP_ACCESS_TYPE_NO_PROXY : WINHTTP_ACCESS_TYPE_AUTOMATIC_PROXY;
    const Internet session(WinHttpOpen(L"pipit", access, nullptr, nullptr, 0));
    if (!session) return fail();
    const std::wstring host(parts.lpszHostName, parts.dwHostNameLength);
    const Internet connection(WinHttpConnect(session.get(), host.c_str(), parts.nPort, 0));
    if (!connection) return fail();
    // The path runs to the end of `url`, so it has the query too.
    const Internet request(WinHttpOpenRequest(connection.get(), L"POST", parts.lpszUrlPath, nullptr, nullptr, nullptr,
                                              parts.nScheme == INTERNET_SCHEME_HTTPS ? WINHTTP_FLAG_SECURE : 0));
    if (!request || !send(request.get(), exchange)) fail();
}

std::string registry_text(const wchar_t* key, const wchar_t* name) {
    wchar_t text[128];
    DWORD size = sizeof text;
    const LSTATUS result = RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text, &size);
    return result == ERROR_SUCCESS ? to_utf8(text) : "";
}

Uplink::Names system_names() {
    return {"Windows", registry_text(LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", L"CurrentBuildNumber"),
            registry_text(LR"(HARDWARE\DESCRIPTION\System\BIOS)", L"SystemProductName")};
}

class WindowsUplink final : public ThreadedUplink {
public:
    WindowsUplink() : ThreadedUplink(std::make_unique<UserDisk>(), system_names(), &post) {}

private:
    bool random(std::byte* out, uint32_t count) override {
        return BCryptGenRandom(nullptr, reinterpret_cast<PUCHAR>(out), count, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
    }
};

} // namespace
} // namespace pipit::platform::win32

[[gnu::weak]] pipit::platform::Uplink* pipit_new_uplink() { return new pipit::platform::win32::WindowsUplink; }
