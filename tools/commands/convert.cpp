#include "commands/commands.hpp"
#include "formats/png.hpp"
#include "import/image.hpp"
#include "support/failure.hpp"

namespace pipit::tools {

int convert_file(const std::string& input, const std::string& output) {
    if (suffix_of(output) != ".png") fail("{}: the output must be a PNG; end its name with .png", output);
    const Bytes cooked = encode_small_png(load_image(input));
    if (fs::exists(output) && fs::equivalent(input, output))
        fail("{}: it is also the input; choose another name", output);

    const Result<formats::DecodedImage> loaded = formats::decode_png(cooked);
    if (!loaded) fail("{}: {}", input, loaded.error().message);
    const Color* colors = loaded->colors.get();
    write_file(output, encode_png({loaded->width, loaded->height, {colors, colors + loaded->width * loaded->height}}));
    return 0;
}

} // namespace pipit::tools
