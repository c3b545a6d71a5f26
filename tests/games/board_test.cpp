#include <gtest/gtest.h>

#include "board.hpp"

namespace {

TEST(Board, EveryLevelCanBeClearedWhileTheFieldChangesShape) {
    pipit::abi::Module owner{[](pipit::abi::Module*, pipit::abi::InterfaceId, pipit::abi::Interface*) {}};
    const pipit::abi::InputFrame input;
    pipit::Random random(1);
    pipit::Context ctx(&owner, {.input = &input, .random = &random});
    constexpr pipit::Vec2 fields[] = {{290, 281}, {290, 561}, {550, 281}};

    Board board;
    board.restart(fields[0]);
    for (int tick = 0; board.level < static_cast<int32_t>(levels.size()); ++tick) {
        ASSERT_LT(tick, 60 * 60 * 20) << "stuck on level " << board.level;
        board.resize(fields[tick / 300 % 3]);
        board.lives = 3;
        board.tick(ctx, board.autopilot());
        for (const Ball& ball : board.balls) {
            if (!ball.live) continue;
            ASSERT_TRUE((pipit::Rect{0, 0, board.size.x, board.size.y + 20}.contains(ball.place.now))) << tick;
        }
    }
    EXPECT_GT(board.score, 5000);
}

} // namespace
