#include <gtest/gtest.h>

#include <cmath>

#include <pipit/base/archive.hpp>
#include <pipit/base/geometry.hpp>

namespace pipit {
namespace {

using Bytes = std::vector<uint8_t>;

enum class Mood : uint16_t { calm, cross = 0x102 };

struct Everything {
    bool flag = false;
    int64_t big = 0;
    double real = 0;
    Mood mood = Mood::calm;
    int16_t plain[2]{};
    std::array<Vec2, 2> points{};
    std::string name;
    std::vector<bool> bits;
    std::vector<std::vector<int32_t>> rows;
    std::optional<std::pair<char, float>> extra;

    bool operator==(const Everything&) const = default;
    void state(Archive& archive) { archive(flag, big, real, mood, plain, points, name, bits, rows, extra); }
};

Everything example() {
    return {true,
            -(int64_t{1} << 40),
            0.1,
            Mood::cross,
            {1, -2},
            {{{1, 2}, {3, 4}}},
            "Café",
            {true, false, true},
            {{1, 2}, {}, {3}},
            std::pair{'x', 2.5f}};
}

Bytes save(auto&&... fields) {
    Buffer<std::byte> out;
    Archive archive(out);
    archive(fields...);
    const auto* first = reinterpret_cast<const uint8_t*>(out.data());
    return {first, first + out.size()};
}

bool load(const Bytes& bytes, auto& field) {
    Archive archive(std::as_bytes(std::span(bytes)));
    archive(field);
    return archive.finished();
}

TEST(Archive, LoadsWhatItSavedOverAnyValue) {
    Everything value;
    ASSERT_TRUE(load(save(example()), value));
    EXPECT_TRUE(value == example());
    ASSERT_TRUE(load(save(Everything{}), value));
    EXPECT_TRUE(value == Everything{});
}

TEST(Archive, BytesAreFixedWidthLittleEndianAndUnpadded) {
    EXPECT_EQ(save(true, Mood::cross, 1.0f, std::string("a")), (Bytes{1, 2, 1, 0, 0, 0x80, 0x3f, 1, 0, 0, 0, 'a'}));
    EXPECT_EQ(save(-2L), (Bytes{0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}));
}

TEST(Archive, HasOneFormOfNan) {
    EXPECT_EQ(save(std::bit_cast<float>(0xffc12345)), (Bytes{0, 0, 0xc0, 0x7f}));
    EXPECT_EQ(save(-std::nan("5")), save(std::nan("")));
}

TEST(Archive, RefusesEveryTruncationAndExtraBytes) {
    Bytes bytes = save(example());
    for (auto end = bytes.begin(); end != bytes.end(); ++end) {
        Everything value;
        EXPECT_FALSE(load({bytes.begin(), end}, value));
    }
    bytes.push_back(0);
    Everything value;
    EXPECT_FALSE(load(bytes, value));
}

TEST(Archive, ADamagedCountAsksForLittleMemory) {
    std::vector<std::array<double, 1000>> list;
    EXPECT_FALSE(load({0xff, 0xff, 0xff, 0x7f, 0, 0}, list));
    EXPECT_FALSE(load({4, 0, 0, 0, 0, 0, 0, 0}, list));
    EXPECT_LE(list.capacity(), 1u);
}

TEST(Archive, FieldsAfterAFailureAreLeftAlone) {
    std::pair<int32_t, std::optional<std::string>> value{7, std::nullopt};
    EXPECT_FALSE(load({1, 1}, value));
    EXPECT_EQ(value.first, 7);
    EXPECT_FALSE(value.second);
}

TEST(Archive, MarksNameEachFieldsLineAndPlace) {
    Buffer<std::byte> out;
    Buffer<FieldMark> marks;
    Archive archive(out, &marks);
    Vec2 point;
    int32_t score = 0;
    constexpr uint32_t line = __LINE__ + 1;
    archive(point, score);
    ASSERT_EQ(marks.size(), 2u);
    EXPECT_STREQ(marks[1].file, __FILE__);
    EXPECT_EQ(marks[1].line, line);
    EXPECT_EQ(marks[1].argument, 1u);
    EXPECT_EQ(marks[1].offset, 8u);
}

} // namespace
} // namespace pipit
