#include <pipit/base/format.hpp>

#include "engine/games.hpp"
#include "engine/rig.hpp"

namespace pipit::test {
namespace {

using testing::HasSubstr;

/// What verifying `T` logs. The run must fail exactly when that is something.
template <class T>
std::string verify() {
    Rig rig;
    rig.plan.verify = true;
    rig.plan.ticks = 40;
    rig.plan.script = {touch(3, platform::StepKind::touch_down, {30, 40})};
    const bool failed = rig.simulate<T>().failed;
    EXPECT_EQ(failed, !rig.log.empty());
    return rig.log;
}

TEST(Verifier, PassesSoundGamesAndChangesNothing) {
    struct Painter : Game {
        Surface paper{8, 8};
        void start(Context& ctx) override { ctx.show_overlay(true); }
        void tick(Context& ctx) override { paper.set(ctx.random.integer(0, 7), 2, colors::red); }
        void draw(Canvas& canvas) const override { canvas.draw(paper); }
        void state(Archive& archive) override { archive(paper); }
    };
    EXPECT_EQ(verify<Wanderer>(), "");
    EXPECT_EQ(verify<Still>(), "");
    EXPECT_EQ(verify<Painter>(), "");

    Rig rig;
    rig.plan.ticks = 40;
    const std::string line = rig.simulate<Painter>().line;
    rig.plan.verify = true;
    EXPECT_EQ(rig.simulate<Painter>().line, line);
}

TEST(Verifier, NamesTheFirstFieldThatDiverges) {
    struct Forgetful : Game {
        int32_t lives = 3;
        int32_t score = 0;
        int32_t bonus = 0;
        void tick(Context& ctx) override {
            score += bonus;
            if (ctx.ticks == 10) bonus = 1;
        }
        void state(Archive& archive) override { archive(lives, score); }
    };
    constexpr int line = __LINE__ - 2;
    const std::string log = verify<Forgetful>();
    EXPECT_THAT(log, HasSubstr(format("verifier_test.cpp:%d: at tick 12, field 2 on this line diverges", line)));
    EXPECT_EQ(std::count(log.begin(), log.end(), '\n'), 1);
}

TEST(Verifier, FindsAForgottenFieldThatIsOnlyDrawn) {
    struct Starry : Wanderer {
        float star = 0;
        void start(Context& ctx) override { star = ctx.random.real(0, 300); }
        void draw(Canvas& canvas) const override { canvas.circle({star, 9}, 2, colors::white); }
    };
    EXPECT_THAT(verify<Starry>(), HasSubstr("the picture diverges"));
}

TEST(Verifier, FindsAForgottenFieldThatOnlyMovesTheGenerator) {
    struct Gambler : Wanderer {
        bool rolled = false;
        void tick(Context& ctx) override {
            if (!std::exchange(rolled, true)) ctx.random.bits();
        }
    };
    EXPECT_THAT(verify<Gambler>(), HasSubstr("at tick 2, the random generator diverges"));
}

TEST(Verifier, FindsALoadThatDoesNotFit) {
    struct Moody : Game {
        bool playing = false;
        int32_t score = 0;
        void tick(Context& ctx) override { playing = ctx.ticks > 5; }
        void state(Archive& archive) override {
            if (playing) archive(score);
        }
    };
    EXPECT_THAT(verify<Moody>(), HasSubstr("at tick 7, the saved state does not load"));
}

TEST(Verifier, FindsAFieldThatIsSavedButNotLoaded) {
    struct Copier : Game {
        int32_t count = 0;
        void tick(Context&) override { ++count; }
        void state(Archive& archive) override {
            int32_t copy = count;
            archive(copy);
        }
    };
    EXPECT_THAT(verify<Copier>(), HasSubstr("does not come back as it was saved"));
}

TEST(Verifier, AnyLoggedErrorFailsTheRun) {
    struct Misspelt : Wanderer {
        void tick(Context& ctx) override { presses += ctx.input.down("jmup"); }
    };
    EXPECT_EQ(verify<Misspelt>(), "game.toml: there is no action 'jmup'; add it under [actions]\n");
}

} // namespace
} // namespace pipit::test
