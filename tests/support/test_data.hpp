#pragma once

#include <cstdlib>
#include <filesystem>

namespace pipit::test {

/// A folder of real files made by other people, which is not part of the repository. Skip the test if it is absent.
inline std::filesystem::path data_folder(const char* name) {
    const char* root = std::getenv("PIPIT_TEST_DATA");
    return std::filesystem::path(root ? root : PIPIT_SOURCE_DIR "/../shared/data") / name;
}

} // namespace pipit::test
