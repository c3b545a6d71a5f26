#pragma once

#include <functional>

#include "engine/rig.hpp"

namespace pipit::test {

/// A game whose functions a test supplies. What they add to `seen` is its state.
struct Puppet : Game {
    using Act = std::function<void(Context&, std::string& seen)>;
    struct Strings {
        Act start;
        Act tick;
        std::function<void(Saves&, int32_t)> migrate;
    };
    static inline Strings strings;
    static inline std::string last_seen;

    std::string seen;

    void migrate(Saves& saves, int32_t from) override { strings.migrate(saves, from); }
    void start(Context& ctx) override { act(strings.start, ctx); }
    void tick(Context& ctx) override { act(strings.tick, ctx); }
    void state(Archive& archive) override { archive(seen); }

    void act(const Act& how, Context& ctx) {
        if (how) how(ctx, seen);
        last_seen = seen;
    }
};

class PuppetTest : public testing::Test {
protected:
    PuppetTest() {
        Puppet::strings = {};
        rig.plan.ticks = 3;
        rig.plan.renderer = "soft";
    }

    /// Plays to the end, and gives what the game saw.
    std::string play(bool fails = false) {
        outcome = rig.simulate<Puppet>();
        EXPECT_EQ(outcome.failed, fails) << rig.log;
        return Puppet::last_seen;
    }
    /// Plays and records, and checks that the replay sees and ends the same. `between` runs between the two.
    std::string play_and_replay(const std::function<void()>& between) {
        rig.plan.record = rig.path("run.rec");
        std::string seen = play();
        const std::string line = outcome.line;
        between();
        rig.log.clear();
        rig.plan = {.pack = rig.plan.pack, .threads = 1, .replay = rig.plan.record, .renderer = "soft"};
        EXPECT_EQ(play(), seen);
        EXPECT_EQ(outcome.line, line);
        EXPECT_EQ(rig.log, "");
        return seen;
    }

    Rig rig;
    platform::Outcome outcome;
    Puppet::Strings& game = Puppet::strings;
};

} // namespace pipit::test
