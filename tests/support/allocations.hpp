#pragma once

#include <cstdint>

namespace pipit::test {

/// How many times any form of `new` has been called in this process. Link `pipit_test_allocations` to use it.
[[nodiscard]] uint64_t allocation_count();

} // namespace pipit::test
