#include <gtest/gtest.h>

#include "kit/stage.hpp"

namespace pipit::test {
namespace {

/// A game of class `T`, driven as the engine drives it.
template <class T>
class Hosted {
public:
    Hosted() : module_(create_game<T>(&stage)), game_(abi::find<abi::GameApi>(module_)) {
        frame.local = {.canvas_size = {100, 100}, .safe_area = {0, 10, 100, 90}};
        stage.info.local = &frame.local;
        game_.call(&abi::GameApi::start, &info_);
    }
    ~Hosted() { release_game(module_); }

    void tick() { game_.call(&abi::GameApi::tick, &info_); }
    const abi::DrawList& draw() { return *game_.call(&abi::GameApi::draw, &stage.info); }
    std::optional<std::vector<std::byte>> save() {
        abi::SavedState state;
        if (!game_.call(&abi::GameApi::save, false, &state)) return std::nullopt;
        return std::vector(state.bytes.begin(), state.bytes.end());
    }
    bool load(const std::vector<std::byte>& bytes) {
        const abi::Bytes array = abi::array_of(bytes);
        return game_.call(&abi::GameApi::load, &array);
    }

    Stage stage;
    abi::InputFrame frame;

private:
    Random random_;
    abi::TickInfo info_{.input = &frame, .random = &random_};
    abi::Module* module_;
    abi::Ref<abi::GameApi> game_;
};

struct Stateless : Game {
    void draw(Canvas& canvas) const override {
        canvas.set_layer(INT32_MAX);
        canvas.rect(canvas.screen().area(), colors::white);
        canvas.clip({0, 0, 1, 1});
    }
};

class Counter : public Game {
    void tick(Context& /*ctx*/) override { total_ += ++count_; }
    void state(Archive& archive) override { archive(count_, total_); }

    int32_t count_ = 0;
    int32_t total_ = 0;
};

struct InheritsState : Counter {};

TEST(Game, SavesOnlyIfItHasAStateFunction) {
    EXPECT_FALSE(Hosted<Stateless>().save());
    EXPECT_EQ(Hosted<Counter>().save()->size(), 8u);
    EXPECT_TRUE(Hosted<InheritsState>().save());
}

TEST(Game, LoadsStateAndKeepsItsOwnIfTheBytesDoNotFit) {
    Hosted<Counter> first;
    Hosted<Counter> second;
    first.tick();
    const auto before = second.save();
    std::vector<std::byte> bytes = *first.save();
    EXPECT_FALSE(second.load({bytes.begin(), bytes.end() - 1}));
    EXPECT_EQ(second.save(), before);
    EXPECT_TRUE(second.load(bytes));
    EXPECT_EQ(second.save(), bytes);
    bytes.push_back({});
    EXPECT_FALSE(second.load(bytes));
}

TEST(Game, HandlesAndTilesAreState) {
    struct Holder : Game {
        void state(Archive& archive) override { archive(image, font, tile); }
        Image image{1};
        Font font{2};
        Tile tile{3, Flip::y};
    };
    constexpr uint8_t expected[] = {1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 2};
    EXPECT_TRUE(std::ranges::equal(*Hosted<Holder>().save(), std::as_bytes(std::span(expected))));
}

TEST(Game, FireOrATapEndsAPauseAndTicksGoOn) {
    Hosted<Counter> game;
    abi::PlayerInput& player = game.frame.players[0];
    player.buttons.pressed = 1 << static_cast<int>(Button::fire);
    game.tick();
    EXPECT_TRUE(game.stage.commands.empty());

    game.frame.local.paused = 1;
    const auto before = game.save();
    game.tick();
    EXPECT_NE(game.save(), before);
    player = {};
    game.tick();
    player.gesture_count = 1;
    game.tick();
    EXPECT_EQ(game.stage.commands, std::vector(2, abi::CommandKind::resume));
}

TEST(Game, ThePauseScreenAndTheOverlayCoverEveryLayer) {
    Hosted<Stateless> game;
    EXPECT_EQ(game.stage.render(game.draw()).at(99, 99), colors::white);
    game.frame.local.paused = 1;
    const Color dimmed = game.stage.render(game.draw()).at(99, 99);
    EXPECT_LT(dimmed.g, 128);
    const uint32_t pause_glyphs = game.draw().glyphs.count;
    EXPECT_GT(pause_glyphs, 6u);

    const abi::FrameStats stats;
    game.stage.info.overlay = &stats;
    EXPECT_GT(game.draw().glyphs.count, pause_glyphs);
    const Shot picture = game.stage.render(game.draw());
    EXPECT_EQ(picture.at(1, 9), dimmed); // it keeps to the safe area
    EXPECT_LT(picture.at(1, 11).g, dimmed.g);
}

class Contexts : public testing::Test {
protected:
    Context context() { return {&stage, {.rate = 50, .tick = 7, .input = &frame, .random = &random}}; }

    Stage stage;
    abi::InputFrame frame;
    abi::PlayerInput& player = frame.players[0];
    Random random;
};

TEST_F(Contexts, TellTheTimeAndTheScreenAndSendCommands) {
    frame.local = {.canvas_size = {320, 480}, .controls = abi::has_stylus, .resumed = 1};
    Context ctx = context();
    EXPECT_EQ(ctx.ticks, 7u);
    EXPECT_EQ(ctx.dt, 0.02f);
    EXPECT_EQ(ctx.screen.area(), (Rect{0, 0, 320, 480}));
    EXPECT_TRUE(ctx.screen.controls.touch && !ctx.screen.controls.buttons && ctx.woke());
    ctx.pause();
    ctx.show_overlay(true);
    ctx.quit();
    using enum abi::CommandKind;
    EXPECT_EQ(stage.commands, (std::vector{pause, show_overlay, quit}));
}

TEST_F(Contexts, GiveAssets) {
    const Image image = stage.add_image(Surface(8, 6), 2);
    const Assets assets = context().assets;
    EXPECT_EQ(assets.image("ball.png").id, name_id("ball.png"));
    EXPECT_EQ(assets.size(image), (Vec2{4, 3}));
    EXPECT_EQ(assets.size({}), Vec2{});
    const Image other = stage.add_image(Surface(5, 9));
    for (const Image each : {other, other, image, image, other})
        EXPECT_EQ(assets.size(each), (each == image ? Vec2{4, 3} : Vec2{5, 9}));
    EXPECT_EQ(assets.file("level.txt").size(), 3u);
    EXPECT_TRUE(assets.file("other.txt").empty());
}

TEST_F(Contexts, ReadEachKindOfControl) {
    player.keys[7].down = 1 << 1;
    player.actions.pressed = 1 << 3;
    player.mouse_buttons.released = 1 << 1;
    frame.players[2].pad_buttons.down = 1;
    const Context ctx = context();
    const Input& input = ctx.input;
    EXPECT_TRUE(input.down(Key::left_shift));
    EXPECT_FALSE(input.pressed(Key::left_shift) || input.down(Key::left_control));
    EXPECT_TRUE(input.pressed("jump") && input.pressed(std::string("jump")));
    EXPECT_FALSE(input.pressed("jupm"));
    EXPECT_TRUE(input.released(MouseButton::right));
    EXPECT_TRUE(input.player(2).down(PadButton::south));
    EXPECT_FALSE(input.down(PadButton::south) || input.player(4).pressed("jump") || input.player(-1).pressed("jump"));
}

TEST_F(Contexts, GiveADirectionFromTheStickOrTheButtons) {
    player.buttons.down = 1 << static_cast<int>(Button::left);
    EXPECT_EQ(context().input.direction(), (Vec2{-1, 0}));
    player.buttons.pressed = 1 << static_cast<int>(Button::down);
    EXPECT_NEAR(context().input.direction().y, 0.7071f, 1e-4f);
    player.pad_axes[1] = INT16_MIN;
    EXPECT_EQ(context().input.direction(), (Vec2{0, -1}));
}

} // namespace
} // namespace pipit::test
