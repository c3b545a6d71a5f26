#pragma once

#include <string>
#include <vector>

namespace pipit::bench {

/// Runs this program again, through `launcher` and with `arguments`, and waits for it. Throws if it fails.
void run_child(std::vector<std::string> launcher, const std::vector<std::string>& arguments);

} // namespace pipit::bench
