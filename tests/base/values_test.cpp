// The small types: Random, Buffer, hashes, colours, geometry and the log.

#include <gtest/gtest.h>

#include <array>
#include <set>

#include <pipit/base/buffer.hpp>
#include <pipit/base/color.hpp>
#include <pipit/base/format.hpp>
#include <pipit/base/geometry.hpp>
#include <pipit/base/log.hpp>
#include <pipit/base/random.hpp>

namespace pipit {
namespace {

TEST(Random, IsSplitMix64) {
    Random random(0); // the published sequence starts e220a8397b1dcdaf, 6e789e6aa1b965f4
    EXPECT_EQ(random.bits(), 0xe220a839);
    EXPECT_EQ(random.bits(), 0x6e789e6au);
    EXPECT_NE(Random(1).bits(), Random(2).bits());
}

TEST(Random, IntegersAreEvenAndIncludeBothEnds) {
    Random random(1);
    std::array<int, 6> counts{};
    for (int i = 0; i < 60'000; ++i) ++counts.at(random.integer(-2, 3) + 2);
    for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
    EXPECT_EQ(random.integer(5, 4), 5);
    EXPECT_NE(random.integer(INT32_MIN, INT32_MAX), random.integer(INT32_MIN, INT32_MAX));
}

TEST(Random, RealsAndChancesKeepToTheirRange) {
    Random random(2);
    int hits = 0;
    for (int i = 0; i < 10'000; ++i) {
        ASSERT_NEAR(random.real(2, 4), 3, 1);
        ASSERT_TRUE(random.chance(1) && !random.chance(0));
        hits += random.chance(0.25f);
    }
    EXPECT_NEAR(hits, 2500, 150);
}

TEST(Buffer, KeepsItsElementsAsItGrowsAndItsMemoryWhenCleared) {
    Buffer<int> buffer;
    buffer.push_back(0);
    for (int i = 1; i < 1000; ++i) buffer.push_back(buffer.back() + 1);
    *buffer.extend(5000) = 1000;
    for (int i = 0; i <= 1000; ++i) ASSERT_EQ(buffer[i], i);
    const int* memory = buffer.data();
    EXPECT_EQ(reinterpret_cast<uintptr_t>(memory) % 64, 0u);

    Buffer<int> moved = std::move(buffer);
    moved.clear();
    moved.resize(6000);
    EXPECT_EQ(moved.data(), memory);
}

TEST(Hash, ValuesThatFilesHoldNeverChange) {
    EXPECT_EQ(name_id("ball.png"), 0x60a74f48u);
    EXPECT_EQ(hash_bytes(std::as_bytes(std::span("A sentence that is longer than one block."))), 0x372e98cab1218e51u);
}

TEST(Hash, EveryBitAndTheLengthMatter) {
    std::array<std::byte, 70> bytes{};
    std::set<uint64_t> seen{hash_bytes(bytes, 1)};
    for (size_t size = 0; size <= bytes.size(); ++size) seen.insert(hash_bytes(std::span(bytes).first(size)));
    for (size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
        auto changed = bytes;
        changed[bit / 8] = std::byte{1} << bit % 8;
        seen.insert(hash_bytes(changed));
    }
    EXPECT_EQ(seen.size(), 1 + 71 + 560u);
}

TEST(Color, PremultiplyingRoundsToTheNearest) {
    for (uint32_t alpha = 0; alpha < 256; ++alpha) {
        for (uint32_t value = 0; value < 256; ++value) {
            const uint32_t product = (value * alpha + 127) / 255;
            ASSERT_EQ(premultiplied(rgba(value * 0x01010100 | alpha)), product * 0x010101 | alpha << 24);
        }
    }
    EXPECT_EQ(premultiplied(rgb(0x010203)), 0xff030201);
}

TEST(Color, FadesAndMixesWithinRange) {
    EXPECT_EQ(colors::red.faded(0.5f), rgba(0xff000080));
    EXPECT_EQ(colors::red.faded(9), colors::red);
    EXPECT_EQ(lerp(colors::black, colors::white, 0.5f), colors::gray);
}

TEST(Geometry, TransformsComposeInnerFirstAndInvert) {
    const Transform map = Transform::translation({10, 0}) * Transform::rotation(pi / 2) * Transform::scaling({2, 4});
    EXPECT_EQ(map.point({1, 1}), (Vec2{6, 2}));
    EXPECT_EQ(map.inverse().point({6, 2}), (Vec2{1, 1}));
    EXPECT_EQ(Transform::scaling({0, 1}).inverse(), Transform{});
}

TEST(Geometry, RectanglesHoldTheirTopAndLeftEdges) {
    constexpr Rect rect{1, 2, 3, 4};
    EXPECT_TRUE(rect.contains({1, 2}));
    EXPECT_FALSE(rect.contains({4, 2}) || rect.overlaps({4, 2, 1, 1}));
    EXPECT_EQ(normalized({}), Vec2{});
}

TEST(Log, FormatsAndCutsLongLines) {
    std::string last;
    const Log log([](void* self, LogLevel, const char* line) { *static_cast<std::string*>(self) = line; }, &last);
    log.warning("%d left", 3);
    EXPECT_EQ(last, "3 left");
    log.error("%s", format("%2000d", 1).c_str());
    EXPECT_EQ(last.size(), 1023u);
}

} // namespace
} // namespace pipit
