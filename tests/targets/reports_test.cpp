// Reports from other machines name their lines, and replay on this one.

#include "reports/command_test.hpp"

namespace pipit::tools {
namespace {

class ReportsFrom : public CrashTest, public testing::WithParamInterface<std::string> {};

TEST_P(ReportsFrom, EachKindReplaysHere) {
    for (const Crash& each : crashes) {
        const std::string order = each.order;
        if (GetParam() == "web" && order == "hang") continue; // Nothing can stop a page's script.
        // An hour takes minutes under qemu on ARMv7, and shows nothing there that it does not on ARM64.
        const bool after_an_hour = order == "null" && GetParam() != "linux-armhf";
        const fs::path report = crash((after_an_hour ? busy_hour() : "wait 5\n") + "message " + order, GetParam());
        EXPECT_EQ(ReportFile(report)->target, GetParam());
        expect_to_replay(report, each);
    }
}

INSTANTIATE_TEST_SUITE_P(Targets, ReportsFrom, testing::Values("linux-arm64", "linux-armhf", "web", "windows"),
                         [](const auto& info) { return split(info.param, "-").back(); });

} // namespace
} // namespace pipit::tools
