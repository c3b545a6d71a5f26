#pragma once

#include <cstddef>
#include <functional>

namespace pipit::tools {

/// Runs `job` for each index below `count`, on every core. After a failure no more are started, and the failure with
/// the lowest index is thrown, so the message does not depend on timing.
void parallel_for(size_t count, const std::function<void(size_t)>& job);

} // namespace pipit::tools
