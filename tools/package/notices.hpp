#pragma once

#include "support/sdk.hpp"

namespace pipit::tools {

/// The licences of all that Pipit puts in a game. Those of a C library that an SDK links in are in the files that its
/// value `notices` lists.
[[nodiscard]] std::string notices(const Sdk& sdk);

/// Writes them to a file. Authors add their own to it, so it is replaced only if it is as some release of Pipit wrote
/// it.
void write_notices(const fs::path& path, const Sdk& sdk);

} // namespace pipit::tools
