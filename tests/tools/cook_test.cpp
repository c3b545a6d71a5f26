#include "cook/cooker.hpp"

#include "cook/asset_list.hpp"
#include "cook/atlas.hpp"
#include "formats/font.hpp"
#include "formats/pack_image.hpp"
#include "formats/texture/files.hpp"
#include "formats/texture/texture_file.hpp"
#include "import/image.hpp"
#include "support/parallel.hpp"
#include "support/png_builder.hpp"
#include "tools/folder_test.hpp"

namespace pipit::tools {
namespace {

using abi::AssetKind;

class Cook : public FolderTest {
protected:
    Cook() {
        put("game.toml", "name = \"A\"");
        put("assets/a.png", png(1));
        put("assets/deep/B.PNG", png(2));
        put("assets/data.bin", "\xff\xd0\x96");
    }

    static Bytes png(uint64_t seed) { return test::random_png({5, 4}, false, seed << 32).file; }
    CookedPack cook() const { return tools::cook(load_project(folder)); }
    std::string message() const {
        return failure_of([&] { return cook(); });
    }
    /// The entry of a fresh pack, which lasts until the next call.
    const formats::PackEntry* entry(uint32_t id) {
        bytes_ = read_file(cook().path);
        pack_ = *formats::Pack::open(bytes_);
        return pack_.find(id);
    }
    bool has_glyph(uint32_t character) {
        const std::vector<abi::GlyphInfo> glyphs = formats::decode_font(entry(0)->blob)->glyphs;
        return std::ranges::count(glyphs, character, &abi::GlyphInfo::codepoint) == 1;
    }

private:
    Bytes bytes_;
    formats::Pack pack_;
};

TEST_F(Cook, SoundsFollowTheQualitySetting) {
    put("assets/Hit.WAV", encode_wav({8000, 1, std::vector(800, 0.25f)}));
    put("assets/coin.synth", "\xef\xbb\xbfpreset coin\r\n");
    const auto codec = [&](const char* name) { return formats::read_sound(entry(name_id(name))->blob)->info.codec; };
    EXPECT_EQ(codec("Hit.WAV"), formats::Codec::adpcm);
    put("game.toml", "name = \"A\"\nsound.quality = \"lossless\"");
    EXPECT_EQ(codec("Hit.WAV"), formats::Codec::pcm);
    EXPECT_EQ(codec("coin.synth"), formats::Codec::synth);
    put("assets/coin.synth", "\npreset coni");
    EXPECT_THAT(message(), HasSubstr("coin.synth:2: unknown preset 'coni'"));
}

TEST_F(Cook, ALittleArtNeedsNoPngDecoderAndKeepsItsColours) {
    const auto expect_to_keep = [&](int32_t colors, bool plain) {
        Bitmap image = Bitmap::blank(30, 20);
        for (int32_t i = 0; i < 600; ++i)
            image.colors[i] = {static_cast<uint8_t>(i % colors), static_cast<uint8_t>(i % colors / 256), 0, 200};
        put("assets/a.png", encode_small_png(image));
        const formats::PackEntry& cooked = *entry(name_id("a.png"));
        EXPECT_EQ(formats::is_plain_image(cooked.blob), plain) << colors;
        const formats::DecodedImage decoded = formats::decode_pack_image(cooked);
        ASSERT_TRUE(decoded.colors);
        EXPECT_TRUE(std::ranges::equal(image.colors, std::span(decoded.colors.get(), 600))) << colors;
    };
    for (const int32_t colors : {1, 255, 256, 257, 600}) expect_to_keep(colors, true);
    put("assets/large.png", encode_small_png(Bitmap::blank(512, 512)));
    expect_to_keep(256, false);
}

TEST_F(Cook, TexturesGoInAsTheyAreAndLargeImagesCanBeCompressed) {
    using test::operator+;
    const test::File dds = test::Dds{8, 5}.header() + test::File(32);
    put("assets/Wall.DDS", std::as_bytes(std::span(dds)));
    put("assets/own.pac", "the game's own format");
    put("assets/wide.png", test::random_png({513, 4, test::PngSpec::rgb}, false, 0).file);
    put("assets/renamed.dds", test::random_png({7, 4, test::PngSpec::rgb}, false, 0).file);
    EXPECT_EQ(entry(name_id("renamed.dds"))->image.width, 7);
    const formats::PackEntry* wall = entry(name_id("Wall.DDS"));
    EXPECT_EQ(wall->kind, AssetKind::texture);
    EXPECT_THAT(wall->image, testing::FieldsAre(8, 5, 1, abi::ImageInfo::own_page, 0, 0));
    EXPECT_EQ(wall->blob.size(), dds.size());
    EXPECT_EQ(text_of(entry(name_id("own.pac"))->blob), "the game's own format");
    EXPECT_EQ(entry(name_id("wide.png"))->kind, AssetKind::image);

    put("game.toml", "name = \"A\"\nimages.compress = true");
    EXPECT_EQ(entry(name_id("a.png"))->kind, AssetKind::image);
    const formats::PackEntry* wide = entry(name_id("wide.png"));
    EXPECT_EQ(wide->kind, AssetKind::texture);
    EXPECT_EQ(wide->image.width, 513);
    EXPECT_EQ(formats::parse_texture(wide->blob)->format, formats::TextureFormat::bc1);
}

TEST_F(Cook, EachFileGoesInAsItsKind) {
    put("assets/empty", "");
    put("assets/f.TTF", read_file(PIPIT_TRUETYPE_FONT));
    EXPECT_EQ(entry(name_id("deep/B.PNG"))->image.width, 5);
    EXPECT_EQ(entry(name_id("f.TTF"))->kind, AssetKind::font);
    EXPECT_EQ(text_of(entry(name_id("data.bin"))->blob), "\xff\xd0\x96");
    EXPECT_EQ(entry(name_id("empty"))->blob.size(), 0u);
}

TEST_F(Cook, OnlyWhatChangedIsRedone) {
    EXPECT_EQ(cook().converted, 3u);
    EXPECT_FALSE(cook().written);
    put("assets/a.png", png(1));
    put("src/game.cpp", "int edited;");
    EXPECT_FALSE(cook().written);

    // Neither its size nor its modification time gives this edit away.
    const fs::file_time_type before = fs::last_write_time(folder / "assets/a.png");
    fs::last_write_time(put("assets/a.png", png(3)), before);
    EXPECT_EQ(cook().converted, 1u);

    fs::rename(folder / "assets/a.png", folder / "assets/c.png");
    EXPECT_EQ(cook().converted, 0u);
    EXPECT_EQ(entry(name_id("a.png")), nullptr);
    EXPECT_NE(entry(name_id("c.png")), nullptr);

    put("game.toml", "name = \"B\"");
    EXPECT_TRUE(cook().written);
}

TEST_F(Cook, TheSameFilesGiveTheSameBytesWhateverTheCacheHolds) {
    const fs::path pack = cook().path;
    const Bytes first = read_file(pack);
    for (const std::string& file : list_files(pack.parent_path()))
        write_file(pack.parent_path() / file, bytes_of("junk"));
    EXPECT_EQ(read_file(cook().path), first);
    fs::remove(pack);
    EXPECT_EQ(read_file(cook().path), first);

    fs::remove_all(folder / ".pipit");
    parallel_for(2, [&](size_t) { EXPECT_EQ(read_file(cook().path), first); });
}

TEST_F(Cook, AFailureLeavesTheLastGoodPack) {
    const fs::path pack = cook().path;
    const Bytes good = read_file(pack);
    put("assets/bad.ttf", "not a font");
    EXPECT_THAT(message(), HasSubstr("assets/bad.ttf: it is not a TrueType"));
    put("assets/a.png", "not an image");
    EXPECT_THAT(message(), HasSubstr("assets/a.png: it is neither"));
    EXPECT_EQ(read_file(pack), good);
}

TEST_F(Cook, FontsKeepTheCharactersThatTheGameUses) {
    EXPECT_TRUE(has_glyph(U'é'));
    EXPECT_FALSE(has_glyph(U'Ж')) << "data.bin is not text";
    put("src/ui/menu.hpp", R"(auto price = "\u20ac";)");
    put("assets/words.txt", "Ж");
    put("game.toml", "name = \"A\"\nfonts.ranges = [\"U+3B1-3B2\"]");
    for (const char32_t character : {U'€', U'Ж', U'α', U'β'}) EXPECT_TRUE(has_glyph(character));
    EXPECT_FALSE(has_glyph(U'γ'));
}

TEST_F(Cook, DroppingsAreLeftOutAndAccentsAreComposed) {
    for (const char* name : {".DS_Store", "._a.png", "Thumbs.db", "a.png~", "#a.txt#", "__MACOSX/a.png", ".git/x",
                             "a.png:Zone.Identifier", "e\xcc\x81.txt"})
        put(fs::path("assets") / name, "junk");
    std::vector<std::string> names;
    for (const AssetFile& asset : list_assets(folder / "assets")) names.push_back(asset.name);
    EXPECT_THAT(names, ElementsAre("a.png", "data.bin", "deep/B.PNG", "é.txt"));
}

TEST_F(Cook, NamesThatWouldClashAreRefused) {
    const auto message_with = [&](const std::vector<std::string>& names) {
        fs::remove_all(folder / "assets");
        for (const std::string& name : names) put("assets/" + name, "");
        return message();
    };
    EXPECT_THAT(message_with({"a.txt", "A.txt"}), HasSubstr("is the same file as"));
    EXPECT_THAT(message_with({"a\\b.txt"}), HasSubstr("Windows does not allow '\\'"));
    EXPECT_THAT(message_with({"caf\xe9"}), HasSubstr("not UTF-8"));

    std::unordered_map<uint32_t, std::string> seen;
    std::string name;
    for (int i = 0; name = std::to_string(i), seen.emplace(name_id(name), name).second;) ++i;
    EXPECT_THAT(message_with({name, seen[name_id(name)]}), HasSubstr("has the same id as"));

    fs::create_directory_symlink(".", folder / "assets/loop");
    EXPECT_THAT(message(), HasSubstr("links to a folder that holds it"));
}

TEST_F(Cook, APackPastItsLimitIsRefusedUnread) {
    fs::resize_file(put("assets/huge.bin", ""), uint64_t{100} << 30);
    EXPECT_THAT(message(), HasSubstr("huge.bin: with this file the pack passes its limit of 1024 MiB"));
}

TEST(Atlas, ImagesNeitherOverlapNorLeaveTheirPage) {
    std::vector<formats::PackEntry> entries;
    int64_t area = 0;
    for (uint64_t i = 0; i < 1000; ++i) {
        const abi::ImageInfo image{int32_t(1 + scramble(2 * i) % 250), int32_t(1 + scramble(2 * i + 1) % 250)};
        entries.push_back({.kind = AssetKind::image, .image = image});
        area += image.width * image.height;
    }
    entries.push_back({.kind = AssetKind::image, .image = {513, 1}});
    place_on_pages(entries);
    EXPECT_EQ(entries.back().image.page, abi::ImageInfo::own_page);
    entries.pop_back();

    std::map<uint32_t, std::vector<PixelRect>> pages;
    for (const formats::PackEntry& entry : entries) {
        const abi::ImageInfo& image = entry.image;
        const PixelRect place{image.x, image.y, image.x + image.width, image.y + image.height};
        ASSERT_EQ(intersection(place, {0, 0, abi::atlas_side, abi::atlas_side}), place);
        for (const PixelRect& other : pages[image.page]) ASSERT_TRUE(intersection(place, other).empty());
        pages[image.page].push_back(place);
    }
    EXPECT_EQ(pages.rbegin()->first + 1, pages.size());
    EXPECT_GT(area, 0.85 * pages.size() * abi::atlas_side * abi::atlas_side);
}

} // namespace
} // namespace pipit::tools
