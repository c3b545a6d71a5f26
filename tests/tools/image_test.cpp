#include "import/image.hpp"

#include <cstdio> // jpeglib.h needs it first.

#include <jpeglib.h>

#include "commands/commands.hpp"
#include "formats/png.hpp"
#include "support/png_builder.hpp"
#include "support/test_data.hpp"
#include "tools/folder_test.hpp"

namespace pipit::tools {
namespace {

using ImageTest = FolderTest;

/// Through stb_image, which shares no code with the importer.
Bitmap decoded_by_runtime(ByteView file) {
    const Result<formats::DecodedImage> image = formats::decode_png(file);
    if (!image) return {};
    return {image->width, image->height, {image->colors.get(), image->colors.get() + image->width * image->height}};
}

TEST_F(ImageTest, EveryKindOfPngConvertsToItsStoredSamples) {
    for (const test::PngCase& png : test::every_kind_of_png()) {
        convert_file(put("in.PNG", png.file), folder / "out.png");
        EXPECT_TRUE((load_image(folder / "out.png") == Bitmap{png.width, png.height, png.colors})) << png.name;
    }
}

TEST_F(ImageTest, PngSuiteConvertsToItsStoredSamples) {
    const fs::path suite = test::data_folder("png");
    if (!fs::exists(suite)) GTEST_SKIP() << "there is no " << suite;
    size_t count = 0;
    for (const std::string& name : list_files(suite)) {
        if (suffix_of(name) != ".png") continue;
        convert_file(suite / name, scratch.path() / "out.png");
        EXPECT_TRUE(load_image(scratch.path() / "out.png") == decoded_by_runtime(read_file(suite / name))) << name;
        ++count;
    }
    EXPECT_GT(count, 0u);
}

TEST_F(ImageTest, IndexedTransparencyIsKept) {
    const test::PngSpec png{3,
                            1,
                            test::PngSpec::indexed,
                            2,
                            false,
                            {0, 1, 2},
                            {{"PLTE", "\x10\x20\x30\x40\x50\x60\x70\x71\x72"}, {"tRNS", std::string("\0\x80", 2)}}};
    EXPECT_THAT(decoded_by_runtime(encode_small_png(import_image(test::build_png(png)))).colors,
                ElementsAre(rgba(0x10203000), rgba(0x40506080), rgba(0x707172ff)));
}

TEST_F(ImageTest, FewColoursAreStoredInFewerBytes) {
    const Bitmap image = import_image(test::random_png({64, 64, test::PngSpec::indexed, 2}, true, 1).file);
    EXPECT_LT(encode_small_png(image).size(), 64 * 64 / 4 + 200u) << "two bits to a pixel";
}

TEST_F(ImageTest, ABrokenPngNamesTheFileAndTheCause) {
    const auto message = [&](ByteView file) { return failure_of([&] { return load_image(put("bad.png", file)); }); };
    Bytes file = test::random_png({8, 8}, false, 1).file;
    EXPECT_THAT(message({file.data(), 100}), AllOf(HasSubstr("bad.png: "), HasSubstr("cut short")));
    file[file.size() - 14] ^= std::byte{1};
    EXPECT_THAT(message(file), HasSubstr("CRC error"));
    EXPECT_THAT(message({}), HasSubstr("it is empty"));
    EXPECT_THAT(message(bytes_of("GIF89a")), HasSubstr("neither a PNG nor a JPEG"));
    EXPECT_THAT(message(test::build_png({2'000'000'000, 3})), HasSubstr("2000000000x3, and the limit is 8192x8192"));
}

TEST_F(ImageTest, AFailedConversionLeavesTheOutputAlone) {
    const fs::path out = put("out.png", "precious");
    EXPECT_THAT(failure_of([&] { return convert_file(put("in.png", "junk"), out); }), HasSubstr("in.png"));
    EXPECT_EQ(read_text(out), "precious");
}

/// A JPEG of 24x16 pixels in six flat blocks, whose samples come from `sample(block, component)`.
Bytes make_jpeg(J_COLOR_SPACE space, int components, int (*sample)(int, int), const std::string& exif = "") {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    unsigned char* memory = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &memory, &size);
    jpeg.image_width = 24;
    jpeg.image_height = 16;
    jpeg.input_components = components;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, space); // With no conversion and no loss of quality, flat blocks come back exactly.
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    if (!exif.empty())
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(exif.data()), exif.size());
    for (int y = 0; y < 16; ++y) {
        JSAMPLE line[24 * 4];
        for (int i = 0; i < 24 * components; ++i) line[i] = sample(y / 8 * 3 + i / components / 8, i % components);
        JSAMPROW row = line;
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    Bytes file(reinterpret_cast<std::byte*>(memory), reinterpret_cast<std::byte*>(memory) + size);
    std::free(memory);
    return file;
}

int lettered(int block, int) { return 'a' + block; }

/// The blocks of a `lettered` image, with a slash after each row.
std::string blocks_of(const Bitmap& image) {
    std::string letters;
    for (int y = 0; y < image.height; y += 8, letters += '/') {
        for (int x = 0; x < image.width; x += 8) letters += static_cast<char>(image.colors[y * image.width + x].g);
    }
    return letters;
}

TEST(Jpeg, ColourGreyAndCmykAllGiveRgb) {
    EXPECT_EQ(import_image(make_jpeg(JCS_RGB, 3, [](int, int i) { return 0x10 << i; })).colors[0], rgb(0x102040));
    EXPECT_EQ(import_image(make_jpeg(JCS_GRAYSCALE, 1, lettered)).colors[0], rgb(0x616161));
    const auto half_black_cyan = [](int, int i) { return i == 0 ? 0 : i == 3 ? 128 : 255; }; // Adobe's are inverted.
    EXPECT_EQ(import_image(make_jpeg(JCS_CMYK, 4, half_black_cyan)).colors[0], rgb(0x008080));
}

TEST(Jpeg, EachExifOrientationIsTurnedUpright) {
    using namespace std::string_literals;
    const char* expected[] = {"abc/def/",  "cba/fed/",  "fed/cba/",  "def/abc/",
                              "ad/be/cf/", "da/eb/fc/", "fc/eb/da/", "cf/be/ad/"};
    for (char orientation = 1; orientation <= 8; ++orientation) {
        const std::string big = "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation + "\0\0"s;
        const std::string little = "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + orientation + "\0\0\0"s;
        for (const std::string& exif : {big, little})
            EXPECT_EQ(blocks_of(import_image(make_jpeg(JCS_GRAYSCALE, 1, lettered, exif))), expected[orientation - 1]);
    }
    EXPECT_EQ(blocks_of(import_image(make_jpeg(JCS_GRAYSCALE, 1, lettered, "Exif\0\0MM\0*\xff\xff\xff\xff"s))),
              expected[0]);
}

TEST(Jpeg, AFileCutShortIsRefusedAndNotFilledWithGrey) {
    const Bytes file = make_jpeg(JCS_GRAYSCALE, 1, lettered);
    for (const size_t size : {size_t{30}, file.size() - 6})
        EXPECT_THAT(failure_of([&] { return import_image({file.data(), size}); }),
                    HasSubstr("the JPEG cannot be read"));
}

} // namespace
} // namespace pipit::tools
