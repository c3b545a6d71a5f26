#pragma once

#include <pipit/base/result.hpp>

#include "platform/common/package.hpp"
#include "platform/common/plan.hpp"

namespace pipit::platform {

/// What the player asks of a packaged game.
struct PackageOptions {
    static constexpr char usage[] =
        "  --renderer NAME        soft or gles; by default, gles where there is a GPU\n"
        "  --headless             open no window, and print the final hashes\n"
        "  --ticks N              stop after this many ticks\n"
        "  --seed N               seed the random generator; by default the clock, or 0 headless\n"
        "  --screenshot FILE.png  save the last picture\n"
        "  --notices              print the licences of what is built in\n";

    RunPlan plan;
    bool headless = false;
    const char* text = nullptr; ///< Print this, and do not play.
};

/// `arguments` leaves out the program's name.
[[nodiscard]] Result<PackageOptions> parse_package_options(const Package& package, std::span<char*> arguments);

} // namespace pipit::platform
