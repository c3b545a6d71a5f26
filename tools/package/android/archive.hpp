#pragma once

#include "package/android/libraries.hpp"
#include "package/android/signing.hpp"

namespace pipit::tools::android {

/// A whole APK or AAB, signed.
[[nodiscard]] Bytes make_package(const Project& project, const Libraries& libraries, Format format, const Key& key);

} // namespace pipit::tools::android
