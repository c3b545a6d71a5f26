#include "commands/commands.hpp"
#include "commands/preview.hpp"
#include "formats/png.hpp"
#include "import/image.hpp"
#include "import/sound.hpp"
#include "import/synth.hpp"
#include "support/failure.hpp"

namespace pipit::tools {
namespace {

Bytes as_png(const std::string& input) {
    if (const std::optional<Bitmap> picture = preview(input)) return encode_png(*picture);
    const Result<formats::DecodedImage> loaded = formats::decode_png(encode_small_png(load_image(input)));
    if (!loaded) fail("{}: {}", input, loaded.error().message);
    const Color* colors = loaded->colors.get();
    return encode_png({loaded->width, loaded->height, {colors, colors + loaded->width * loaded->height}});
}

Bytes as_wav(const std::string& input) {
    if (is_synth(input)) return encode_wav(decode_cooked(cook_synth(read_text(input), input)));
    const Bytes file = read_file(input);
    return at_place(input, [&] { return encode_wav(import_sound(file)); });
}

} // namespace

int convert_file(const std::string& input, const std::string& output) {
    const std::string suffix = suffix_of(output);
    if (suffix != ".png" && suffix != ".wav")
        fail("{}: the output must be a PNG or a WAV file; end its name with .png or .wav", output);
    const Bytes converted = suffix == ".png" ? as_png(input) : as_wav(input);
    if (fs::exists(output) && fs::equivalent(input, output))
        fail("{}: it is also the input; choose another name", output);
    write_file(output, converted);
    return 0;
}

} // namespace pipit::tools
