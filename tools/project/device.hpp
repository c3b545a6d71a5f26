#pragma once

#include "platform/common/plan.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace pipit::tools {

struct Profile {
    platform::Device device;
    std::string description;
};

/// The profiles that come with Pipit.
[[nodiscard]] Names device_names();
/// Loads one of `device_names`, or a TOML file. A relative path starts at `base`.
[[nodiscard]] Profile load_profile(const std::string& name_or_path, const fs::path& base = {});
/// The names of the `abi::Controls` bits that are set.
[[nodiscard]] Names control_names(uint32_t controls);
/// The bits of colour in a pixel.
[[nodiscard]] int color_depth(abi::PixelFormat format);

} // namespace pipit::tools
