#include "engine/assets/assets.hpp"

#include <gmock/gmock.h>

#include "support/png_builder.hpp"

namespace pipit::engine {
namespace {

using abi::AssetKind;
using abi::AssetsApi;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::byte> font_with_units(int32_t units) {
    formats::Font font{units};
    font.begin_glyph(0, 1);
    font.begin_glyph(UINT32_MAX, 0);
    return formats::encode_font(font);
}

class AssetsTest : public testing::Test {
protected:
    static void keep(void* lines, LogLevel level, const char* line) {
        EXPECT_EQ(level, LogLevel::error);
        static_cast<std::vector<std::string>*>(lines)->emplace_back(line);
    }
    std::vector<std::byte> make_pack() const {
        const std::vector<std::byte> fonts[] = {font_with_units(1000), font_with_units(2000)};
        const formats::PackEntry entries[] = {{name_id("a.png"), AssetKind::image, {3, 2}, png.file},
                                              {name_id("resized.png"), AssetKind::image, {2, 2}, png.file},
                                              {name_id("data"), AssetKind::file, {}, png.file},
                                              {0, AssetKind::font, {}, fonts[0]},
                                              {name_id("b.ttf"), AssetKind::font, {}, fonts[1]}};
        return formats::write_pack({.fallback_fonts = {name_id("b.ttf")}}, entries);
    }
    uint32_t request(AssetKind kind, std::string_view path) const {
        return api.call(&AssetsApi::request, kind, path.data(), static_cast<uint32_t>(path.size()));
    }

    const test::PngCase png = test::random_png({3, 2}, false, 5);
    std::vector<std::string> errors;
    const std::vector<std::byte> pack = make_pack();
    Result<Assets> assets = Assets::open(pack, Log(keep, &errors));
    const abi::Ref<AssetsApi> api = assets->api();
};

TEST_F(AssetsTest, AnImageIsPremultipliedIntoRowsOfAnyStride) {
    std::vector<Pixel> pixels(10, 7);
    api.call(&AssetsApi::read_image, request(AssetKind::image, "a.png"), pixels.data(), 5);
    for (size_t i = 0; i < pixels.size(); ++i)
        EXPECT_EQ(pixels[i], i % 5 < 3 ? premultiplied(png.colors[i / 5 * 3 + i % 5]) : 7);
    EXPECT_THAT(errors, ElementsAre());
}

TEST_F(AssetsTest, EachImageThatExistsIsListedOnce) {
    for (const char* path : {"a.png", "absent.png", "a.png", "data"}) request(AssetKind::image, path);
    ASSERT_EQ(assets->requested_images().size(), 1u);
    EXPECT_EQ(assets->requested_images()[0], name_id("a.png"));
}

TEST_F(AssetsTest, AMissingImageIsACheckerAndLogsOnce) {
    request(AssetKind::image, "A.png");
    const uint32_t id = request(AssetKind::image, "A.png");
    EXPECT_THAT(errors, ElementsAre(HasSubstr("assets/A.png: there is no such asset")));

    abi::ImageInfo info;
    api.call(&AssetsApi::image, id, &info);
    std::vector<Pixel> pixels(info.width * info.height);
    api.call(&AssetsApi::read_image, id, pixels.data(), info.width);
    EXPECT_EQ(pixels[0], premultiplied(colors::magenta));
    EXPECT_EQ(pixels[8], premultiplied(colors::black));
}

TEST_F(AssetsTest, AnImageThatBeliesTheIndexIsNotWrittenPastItsSize) {
    std::vector<Pixel> pixels(4);
    api.call(&AssetsApi::read_image, name_id("resized.png"), pixels.data(), 2);
    EXPECT_THAT(pixels, testing::Each(premultiplied(colors::magenta)));
    EXPECT_THAT(errors, ElementsAre(HasSubstr("cannot be decoded")));
}

TEST_F(AssetsTest, TheWrongKindIsNamed) {
    abi::Bytes bytes;
    api.call(&AssetsApi::file, request(AssetKind::file, "a.png"), &bytes);
    EXPECT_EQ(bytes.count, 0u);
    api.call(&AssetsApi::file, request(AssetKind::file, "data"), &bytes);
    EXPECT_TRUE(std::ranges::equal(bytes.span(), png.file));
    EXPECT_THAT(errors, ElementsAre(HasSubstr("asks for a raw file, but this is an image")));
}

TEST_F(AssetsTest, FontsFallBackToTheDefault) {
    const abi::FontInfo* standard = api.call(&AssetsApi::font, 0u);
    EXPECT_EQ(api.call(&AssetsApi::font, name_id("b.ttf"))->units_per_em, 2000);
    EXPECT_EQ(api.call(&AssetsApi::font, name_id("absent.ttf")), standard);
    EXPECT_EQ(standard->units_per_em, 1000);

    abi::Array<uint32_t> order;
    api.call(&AssetsApi::fallback_fonts, &order);
    EXPECT_THAT(std::vector(order.begin(), order.end()), ElementsAre(name_id("b.ttf"), 0));
}

TEST_F(AssetsTest, EachMissingCharacterLogsOnce) {
    for (const uint32_t character : {0x416, 0x20ac, 0x416}) api.call(&AssetsApi::missing_glyph, character);
    EXPECT_THAT(errors, ElementsAre(HasSubstr("U+0416"), HasSubstr("U+20AC")));
}

} // namespace
} // namespace pipit::engine
