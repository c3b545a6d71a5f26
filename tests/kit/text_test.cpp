#include <gtest/gtest.h>

#include "kit/stage.hpp"

namespace pipit::test {
namespace {

class Text : public testing::Test {
protected:
    /// Draws at size 10, at which a font unit is a canvas unit, and checks that measuring agrees.
    std::vector<abi::Glyph> set(std::string_view text, TextStyle style = {}) {
        style.size = 10;
        const abi::DrawList& list = stage.record([&](Canvas& canvas) {
            canvas.scale(0.01f); // so that all of it is in view
            size = canvas.text(text, style);
            EXPECT_EQ(canvas.assets().measure(text, style), size);
        });
        return {list.glyphs.begin(), list.glyphs.end()};
    }

    /// The glyphs of ASCII text, with a bar between lines.
    std::string lines(std::string_view text, float wrap) {
        std::string result;
        int32_t baseline = 8;
        for (const abi::Glyph& glyph : set(text, {.wrap = wrap})) {
            for (; baseline < to_int(glyph.at.y); baseline += 12) result += '|';
            result += static_cast<char>(glyph.index + ' ' - 1);
        }
        return result;
    }

    Stage stage{100, 100, 2.7f};
    Vec2 size;
};

TEST_F(Text, AdvancesAndKerns) {
    const auto glyphs = set("AV A", {.at = {100, 200}, .color = colors::red});
    ASSERT_EQ(glyphs.size(), 3u);
    EXPECT_EQ(glyphs[0].at, (Vec2{100, 208}));
    EXPECT_EQ(glyphs[1].at.x, 104);
    EXPECT_EQ(glyphs[2].at.x, 114);
    EXPECT_EQ(glyphs[2].color, colors::red);
    EXPECT_EQ(size, (Vec2{19, 10}));
}

TEST_F(Text, Anchors) {
    EXPECT_EQ(set("ab\ncd", {.anchor = Anchor::top})[0].at, (Vec2{-5, 8}));
    EXPECT_EQ(set("ab\ncd", {.anchor = Anchor::left})[0].at, (Vec2{0, -3}));
    EXPECT_EQ(set("ab\ncd", {.anchor = Anchor::bottom_right})[0].at, (Vec2{-10, -14}));
    EXPECT_EQ(set("ab\ncd", {.anchor = Anchor::baseline})[0].at, (Vec2{-5, 0}));
}

TEST_F(Text, AlignsWithinTheBlock) {
    EXPECT_EQ(set("a\nbbb", {.align = Align::right})[0].at.x, 10);
    EXPECT_EQ(set("a\nbbb", {.anchor = Anchor::top})[0].at.x, -2.5f);
    EXPECT_EQ(set("a\nbbb", {.anchor = Anchor::top, .align = Align::left})[0].at.x, -7.5f);
    EXPECT_EQ(set("a", {.wrap = 45, .align = Align::center})[0].at.x, 20);
}

TEST_F(Text, BreaksAndSpacesLines) {
    EXPECT_EQ(lines("a\r\n\nb", 0), "a||b");
    EXPECT_EQ(size, (Vec2{5, 34}));
    EXPECT_EQ(set("a\nb", {.line_spacing = 2})[1].at.y, 32);
    EXPECT_TRUE(set("").empty());
    EXPECT_EQ(size, Vec2{});
}

TEST_F(Text, Wraps) {
    EXPECT_EQ(lines("aa bb cc", 25), "aabb|cc");
    EXPECT_EQ(size, (Vec2{25, 22}));
    EXPECT_EQ(lines("aa     bb", 25), "aa|bb");
    EXPECT_EQ(lines("a bbbbbbb", 25), "a|bbbbb|bb");
    EXPECT_EQ(lines("aa-bbb", 25), "aa-|bbb");
    EXPECT_EQ(lines("aa -123", 25), "aa|-123");
    EXPECT_EQ(lines("abc", 1), "a|b|c");
}

TEST_F(Text, WrapsToItsOwnMeasuredWidthWithoutBreaking) {
    Random random(5);
    stage.record([&](Canvas& canvas) {
        for (int i = 0; i < 100; ++i) {
            TextStyle style{.size = random.real(5, 50)};
            const Vec2 natural = canvas.assets().measure("AVA is a word", style);
            style.wrap = natural.x;
            EXPECT_EQ(canvas.assets().measure("AVA is a word", style), natural);
        }
    });
}

TEST_F(Text, WrapsJapaneseBetweenAnyCharacters) {
    EXPECT_EQ(set("a 日本日本", {.wrap = 30})[2].at, (Vec2{20, 8}));
    EXPECT_EQ(size, (Vec2{30, 22}));
}

TEST_F(Text, FallsBackAndThenShowsABox) {
    const auto glyphs = set("é€😀");
    ASSERT_EQ(glyphs.size(), 3u);
    EXPECT_EQ(glyphs[0].font, 0u);
    EXPECT_EQ(glyphs[1].font, Stage::wide_font.id);
    EXPECT_EQ(glyphs[2].index, 0u);
    EXPECT_EQ(size.x, 5 + 10 + 7);
    ASSERT_FALSE(stage.missing_glyphs().empty());
    EXPECT_EQ(stage.missing_glyphs()[0], 0x1f600u);
    EXPECT_EQ(set("é", {.font = Stage::wide_font})[0].font, 0u);
}

TEST_F(Text, InvalidBytesShowBoxesAndSwallowNothing) {
    for (const char* bad : {"\x80", "\xff", "\xc3", "\xe2\x82", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
        const auto glyphs = set(std::string(bad) + "z" + bad);
        ASSERT_EQ(glyphs.size(), 3u);
        EXPECT_EQ(glyphs[0].index, 0u);
        EXPECT_EQ(glyphs[1].index, uint32_t{'z' - ' ' + 1});
    }
    EXPECT_TRUE(stage.missing_glyphs().empty());
}

TEST_F(Text, AByteOrderMarkTakesNoRoom) {
    EXPECT_EQ(set("\xef\xbb\xbfhi").size(), 2u);
    EXPECT_EQ(size.x, 10);
}

TEST(ShortText, FormatsAndIsCutBetweenCharacters) {
    EXPECT_EQ(std::string_view(ShortText("%03d %s", 7, "up")), "007 up");
    EXPECT_EQ(std::string_view(ShortText("%200d", 1)).size(), 127u);
    EXPECT_EQ(std::string_view(ShortText("%125s€", "")).size(), 125u);
    EXPECT_EQ(std::string_view(ShortText("%124s€€", "")).size(), 127u);
}

TEST_F(Text, RecordsOnlyWhatIsNearTheView) {
    std::string page;
    for (int line = 0; line < 1000; ++line) page += "A\n";
    const abi::DrawList& list = stage.record([&](Canvas& canvas) {
        canvas.translate({0, -6000});
        EXPECT_EQ(canvas.text(page, {.size = 10}), canvas.assets().measure(page, {.size = 10}));
    });
    ASSERT_GT(list.glyphs.count, 0u);
    EXPECT_LT(list.glyphs.count, 40u);
    EXPECT_LT(list.glyphs[0].at.y, 6000 - 50);
    EXPECT_GT(list.glyphs[list.glyphs.count - 1].at.y, 6100 + 50);
}

} // namespace
} // namespace pipit::test
