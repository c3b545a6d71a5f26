#pragma once

#include <chrono>

#include "commands/commands.hpp"
#include "support/files.hpp"

namespace pipit::tools::android {

enum class Format { apk, aab };

/// A signing key. Its passwords stay in the environment, where Java's tools read them.
struct Key {
    fs::path keystore;
    std::string alias;
    std::string password_variable;
    std::string owner;     ///< Such as "CN=Android Debug".
    std::string algorithm; ///< Such as "2048-bit RSA key".
    std::chrono::sys_seconds expires;
};

/// The key that `options` names, or else the debug key, which is made on first use. It may ask for the password.
[[nodiscard]] Key open_key(const AndroidOptions& options);
/// Signs a file in place.
void sign(const fs::path& package, Format format, const Key& key);

} // namespace pipit::tools::android
