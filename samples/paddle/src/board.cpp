#include "board.hpp"

using pipit::Rect;
using pipit::Vec2;

namespace {

/// The first of `things` that is not in play, or null.
template <class Thing, size_t count>
Thing* spare(std::array<Thing, count>& things) {
    for (Thing& thing : things) {
        if (!thing.live) return &thing;
    }
    return nullptr;
}

/// The direction at an angle from straight up.
Vec2 upward(float angle) { return pipit::direction(angle - pipit::pi / 2); }

void count_down(float& value, float step) { value = pipit::max(value - step, 0.0f); }

} // namespace

void Board::restart(Vec2 field_size) {
    *this = {.size = field_size};
    paddle.jump(size * Vec2{0.5f, 0.9f});
    build_wall();
    get_ready();
}

void Board::resize(Vec2 field_size) {
    if (field_size == size) return;
    const Vec2 stretch = field_size / size;
    size = field_size;
    paddle.jump(paddle.now * stretch);
    for (Ball& ball : balls) ball.place.jump(ball.place.now * stretch);
    for (Drop& drop : drops) drop.place.jump(drop.place.now * stretch);
    if (serving) balls[0].place.jump(serving_place());
    sparks = {};
}

void Board::tick(pipit::Context& ctx, Steering steering) {
    impacts = {};
    sparks.tick(ctx.dt);
    count_down(shake, 3 * ctx.dt);
    count_down(wide_time, ctx.dt);
    count_down(slow_time, ctx.dt);
    for (Brick& brick : bricks) count_down(brick.flash, 6 * ctx.dt);
    move_paddle(steering.toward, ctx.dt);
    if (lives == 0) return;

    if (serving) {
        balls[0].place = {serving_place(), balls[0].place.now};
        balls[0].heading = upward(paddle.now.x > size.x / 2 ? -0.4f : 0.4f);
        serving = !steering.serve;
        return;
    }

    rally_time += ctx.dt;
    for (Drop& drop : drops) move_drop(drop, ctx);
    bool any_ball = false;
    for (Ball& ball : balls) {
        if (ball.live) move_ball(ball, ball_speed() * ctx.dt, ctx.random);
        any_ball |= ball.live;
    }

    bool any_brick = false;
    for (const Brick& brick : bricks) any_brick |= brick.hits_left > 0;
    if (!any_brick) {
        score += 500;
        ++level;
        impacts.cleared = true;
        build_wall();
        get_ready();
    } else if (!any_ball) {
        --lives;
        impacts.lost = true;
        shake = 1;
        get_ready();
    }
}

Steering Board::autopilot() const {
    Vec2 lowest{paddle.now.x, 0};
    for (const Ball& ball : balls) {
        if (ball.live && ball.place.now.y > lowest.y) lowest = ball.place.now;
    }
    const float error = lowest.x + 16 * pipit::sin(rally_time) - paddle.now.x;
    return {.toward = paddle.now.x + pipit::clamp(error / 4, -8.0f, 8.0f), .serve = true};
}

Rect Board::brick_area(int32_t index) const {
    const Vec2 cell{size.x / wall_columns, pipit::min(size.y / 20, 18.0f)};
    const int32_t row = index / wall_columns;
    return {static_cast<float>(index % wall_columns) * cell.x, size.y / 10 + static_cast<float>(row) * cell.y, cell.x,
            cell.y};
}

void Board::build_wall() {
    const Level& plan = levels[static_cast<size_t>(level) % levels.size()];
    bricks = {};
    for (size_t row = 0; row < plan.size(); ++row) {
        for (size_t column = 0; column < plan[row].size(); ++column) {
            const char letter = plan[row][column];
            if (letter == ' ') continue;
            const bool tough = letter < 'a';
            const auto hits = static_cast<uint8_t>(tough ? letter - '0' : 1);
            const auto color = static_cast<uint8_t>(tough ? hits + 4 : letter - 'a');
            bricks[row * wall_columns + column] = {hits, hits, color, level > 0 ? 1.0f : 0.0f};
        }
    }
}

void Board::get_ready() {
    serving = true;
    streak = 0;
    rally_time = wide_time = slow_time = 0;
    drops = {};
    balls = {};
    balls[0].live = lives > 0;
    balls[0].place.jump(serving_place());
}

void Board::move_paddle(float toward, float dt) {
    const float wanted_width = (30 + size.x / 10) * (wide_time > 0 ? 1.6f : 1);
    paddle_width += pipit::clamp(wanted_width - paddle_width, -120 * dt, 120 * dt);
    paddle.before = paddle.now;
    paddle.now.x = pipit::clamp(toward, paddle_width / 2, size.x - paddle_width / 2);
}

void Board::move_ball(Ball& ball, float distance, pipit::Random& random) {
    Vec2& at = ball.place.now;
    ball.place.before = at;
    ball.flight += distance;

    // One axis at a time, so that it is plain which way to bounce.
    for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}}) {
        const Vec2 step = ball.heading * axis * distance;
        const Vec2 next = at + step;
        const bool hit_wall = (step.x < 0 && next.x < Ball::radius) || (step.x > 0 && next.x > size.x - Ball::radius) ||
                              (step.y < 0 && next.y < Ball::radius);
        if (hit_wall) impacts.wall = at;
        if (hit_wall || hit_brick(next, random)) {
            ball.heading -= ball.heading * axis * 2;
            ball.flight = 0;
        } else {
            at = next;
        }
    }

    if (ball.heading.y > 0 && paddle_area().grown(Ball::radius).contains(at)) {
        // The further from the middle of the paddle, the flatter the bounce.
        ball.heading = upward(1.05f * (at.x - paddle.now.x) / (paddle_width / 2 + Ball::radius));
        ball.flight = 0;
        streak = 0;
        impacts.paddle = at;
        sparks.burst(at, pipit::rgb(0x88ddff), 4, random);
    } else if (at.y > size.y + Ball::radius) {
        ball.live = false;
        sparks.burst({at.x, size.y - 12}, pipit::rgb(0xff5577), 20, random);
    }
}

bool Board::hit_brick(Vec2 at, pipit::Random& random) {
    // Of the bricks that the ball touches, only the nearest is hit.
    int32_t nearest = -1;
    const auto range = [&](int32_t index) { return pipit::distance(at, brick_area(index).center()); };
    for (int32_t i = 0; i < wall_columns * wall_rows; ++i) {
        if (bricks[i].hits_left == 0 || !brick_area(i).grown(Ball::radius - 1).contains(at)) continue;
        if (nearest < 0 || range(i) < range(nearest)) nearest = i;
    }
    if (nearest < 0) return false;

    Brick& brick = bricks[nearest];
    brick.flash = 1;
    if (--brick.hits_left > 0) {
        impacts.held_brick = at;
        sparks.burst(at, pipit::colors::white, 3, random);
        return true;
    }
    impacts.broken_brick = at;
    score += 10 * brick.toughness * pipit::min(++streak, 5);
    const Vec2 middle = brick_area(nearest).center();
    sparks.burst(middle, brick_colors[brick.color], 12, random);
    if (Drop* drop = spare(drops); drop && random.chance(0.16f)) {
        const Power power = random.chance(0.08f) ? Power::life : static_cast<Power>(random.integer(0, 2));
        *drop = {true, power, {middle, middle}};
    }
    return true;
}

void Board::move_drop(Drop& drop, pipit::Context& ctx) {
    if (!drop.live) return;
    drop.place = {drop.place.now + Vec2{0, size.y / 3.5f * ctx.dt}, drop.place.now};
    const Rect area = Rect::around(drop.place.now, Drop::size);
    const bool caught = area.overlaps(paddle_area());
    drop.live = !caught && area.y < size.y;
    if (!caught) return;
    score += 50;
    impacts.power = drop.place.now;
    sparks.burst(drop.place.now, pipit::colors::white, 14, ctx.random);
    take(drop.power);
}

void Board::take(Power power) {
    switch (power) {
        case Power::wide: wide_time = 14; break;
        case Power::slow: slow_time = 8; break;
        case Power::life: lives = pipit::min(lives + 1, most_lives); break;
        case Power::split:
            for (const Ball& original : std::array(balls)) {
                for (const float angle : {-0.5f, 0.5f}) {
                    Ball* const copy = spare(balls);
                    if (original.live && copy) *copy = {true, original.place, upward(angle), 0};
                }
            }
            break;
    }
}

float Board::ball_speed() const {
    // A taller field is crossed in about the same time. No tick carries the ball through a brick or the paddle.
    const float pace = 1 + 0.07f * static_cast<float>(level) + pipit::min(rally_time / 120, 0.35f);
    return pipit::min((60 + size.y / 2) * pace, 600.0f) * (slow_time > 0 ? 0.65f : 1);
}

Rect Board::paddle_area() const { return Rect::around(paddle.now, {paddle_width, paddle_height}); }

Vec2 Board::serving_place() const { return paddle.now - Vec2{0, paddle_height / 2 + Ball::radius}; }
