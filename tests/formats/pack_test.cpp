#include "formats/pack.hpp"

#include <gmock/gmock.h>

namespace pipit::formats {
namespace {

using abi::AssetKind;
using testing::HasSubstr;

constexpr std::byte blob[] = {std::byte{1}, std::byte{2}, std::byte{3}};

std::vector<std::byte> sample_pack() {
    const PackEntry entries[] = {{9, AssetKind::file, {}, blob},
                                 {4, AssetKind::image, {7, 5, 1, 2, 30, 40}, {blob, 1}}};
    return write_pack({.name = "Sample", .tick_rate = 30, .actions = {{"jump", {{Control::Source::key, 44}}}}},
                      entries);
}

TEST(Pack, GivesBackWhatWasWritten) {
    const std::vector<std::byte> bytes = sample_pack();
    const Result<Pack> pack = Pack::open(bytes);
    ASSERT_TRUE(pack);
    EXPECT_EQ(pack->settings().name, "Sample");
    EXPECT_EQ(pack->settings().tick_rate, 30u);
    EXPECT_EQ(pack->settings().actions.at(0).controls.at(0).code, 44);
    EXPECT_TRUE(std::ranges::equal(pack->find(9)->blob, blob));
    const abi::ImageInfo image = pack->find(4)->image;
    EXPECT_EQ(std::tie(image.width, image.height, image.page, image.x, image.y), std::tuple(7, 5, 2u, 30, 40));
    for (const uint32_t absent : {0, 5, 10}) EXPECT_EQ(pack->find(absent), nullptr);
}

TEST(Pack, ItsIdFollowsItsContents) {
    const auto id_of = [](const char* name) { return Pack::open(write_pack({.name = name}))->id(); };
    EXPECT_EQ(id_of("a"), id_of("a"));
    EXPECT_NE(id_of("a"), id_of("b"));
}

TEST(Pack, AnyChangedOrMissingByteIsNoticed) {
    const std::vector<std::byte> good = sample_pack();
    for (size_t i = 0; i < good.size(); ++i) {
        EXPECT_FALSE(Pack::open({good.data(), i})) << i;
        std::vector<std::byte> bad = good;
        bad[i] ^= std::byte{0x10};
        EXPECT_FALSE(Pack::open(bad)) << i;
    }
}

TEST(Pack, MessagesNameTheCause) {
    std::vector<std::byte> bytes = sample_pack();
    EXPECT_THAT(Pack::open(blob).error().message, HasSubstr("not a Pipit pack"));
    EXPECT_THAT(Pack::open({bytes.data(), 40}).error().message, HasSubstr("damaged or cut short"));
    bytes[offsetof(PackHeader, version)] = std::byte{9};
    EXPECT_THAT(Pack::open(bytes).error().message, HasSubstr("version 9"));
}

TEST(Pack, UnsoundContentsAreRefusedEvenWithARightHash) {
    const auto opens = [](std::vector<PackEntry> entries) { return bool(Pack::open(write_pack({}, entries))); };
    EXPECT_TRUE(opens({{1, AssetKind::image, {24, 24, 1, 0, 1000, 1000}}}));
    EXPECT_FALSE(opens({{1, AssetKind::image, {25, 24, 1, 0, 1000, 1000}}}));
    EXPECT_FALSE(opens({{1, AssetKind::image, {0, 24}}}));
    EXPECT_FALSE(opens({{1}, {1}}));
    EXPECT_FALSE(Pack::open(write_pack({.tick_rate = 0})));
}

} // namespace
} // namespace pipit::formats
