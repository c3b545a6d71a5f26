#include "engine/rig.hpp"

namespace pipit::test {
namespace {

TEST(LinkedHost, RunsTheGameThatIsLinkedIn) {
    Rig rig;
    rig.plan.script = {touch(1, platform::StepKind::touch_down, {12, 34})};
    rig.plan.ticks = 5;
    const auto run = rig.open(&pipit_host_create);
    ASSERT_TRUE(run) << rig.log;
    EXPECT_FALSE(run->simulate().failed);
    EXPECT_THAT(rig.log, testing::HasSubstr("touch 12 34"));
}

} // namespace
} // namespace pipit::test
