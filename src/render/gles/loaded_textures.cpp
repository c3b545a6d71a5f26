#include "render/gles/loaded_textures.hpp"

#include <string_view>

#include "render/gles/shaders.hpp"

namespace pipit::gles {
namespace {

constexpr Enum texture_max_level = 0x813d;

// Redirects the ways in which the fragment shader reads an image. Its coordinates are for the whole image, whose first
// levels may be left out. Texels are premultiplied before they are mixed, or a cut-out would get a dark rim.
// clang-format off
constexpr char loaded_sampling[] =
    "uniform mediump sampler2D loaded;"
    "uniform bool opaque;"
    "mediump vec4 fetch(vec2 at) {"
        "mediump vec4 color = texelFetch(loaded, clamp(ivec2(at), ivec2(0), textureSize(loaded, 0) - 1), 0);"
        "return vec4(color.rgb * color.a, color.a);"
    "}"
    "mediump vec4 nearest(vec2 at) { return fetch((at + .5) * draw.texel_size * vec2(textureSize(loaded, 0))); }"
    "mediump vec4 bilinear(vec2 uv) {"
        "vec2 size = vec2(textureSize(loaded, 0)), at = clamp(uv * size, vec2(.5), size - .5);"
        "if (opaque) return textureLod(loaded, at / size, 0.);"
        "vec2 first = floor(at - .5), share = at - .5 - first;"
        "return mix(mix(fetch(first), fetch(first + vec2(1, 0)), share.x),"
                   "mix(fetch(first + vec2(0, 1)), fetch(first + 1.), share.x), share.y);"
    "}"
    "\n#define sampler2DArray sampler2D"
    "\n#define texelFetch(images, at, level) nearest(vec2(at.xy))"
    "\n#define texture(images, at) bilinear(at.xy)"
    "\n#define textureLod(images, at, level) bilinear(at.xy)\n";
// clang-format on

uint32_t formats_of(const Device& device) {
    constexpr std::pair<std::string_view, uint32_t> extensions[] = {
        {"GL_EXT_texture_compression_s3tc", abi::takes_dxt},
        {"GL_ARB_ES3_compatibility", abi::takes_etc2},
        {"WEBGL_compressed_texture_s3tc", abi::takes_dxt | abi::dxt_in_whole_blocks},
        {"WEBGL_compressed_texture_etc", abi::takes_etc2},
    };
    bool webgl = false;
    uint32_t formats = 0;
    int count = 0;
    device.GetIntegerv(gl::num_extensions, &count);
    for (int i = 0; i < count; ++i) {
        const std::string_view name = device.GetStringi(gl::extensions, i);
        webgl = webgl || name.starts_with("WEBGL_");
        for (const auto& [known, bits] : extensions) formats |= name == known ? bits : 0;
    }
    // ETC2 is part of ES 3.0, but not of WebGL 2.
    return device.es && !webgl ? formats | abi::takes_etc2 : formats;
}

} // namespace

LoadedTextures::LoadedTextures(Device& device, abi::Ref<abi::GlApi> context, abi::Ref<abi::TextureSourceApi> source,
                               Log log)
    : device_(device),
      context_(context),
      source_(source),
      log_(log),
      compressed_tex_image_(reinterpret_cast<decltype(compressed_tex_image_)>(
          context.call(&abi::GlApi::function, "glCompressedTexImage2D"))) {
    const abi::TextureStore store{.self = this,
                                  .formats = compressed_tex_image_ ? formats_of(device) : 0,
                                  .max_side = device.max_texture_side,
                                  .put = abi::thunk<&LoadedTextures::put>,
                                  .drop = abi::thunk<&LoadedTextures::drop>};
    source_.call(&abi::TextureSourceApi::attach, &store);
}

const LoadedTexture* LoadedTextures::find(uint32_t image) {
    return source_.call(&abi::TextureSourceApi::use, image) ? *by_id_.find(image) : nullptr;
}

void LoadedTextures::use_in_2d(const Texture& texture, Shading shading) {
    const Program& program = program_for(shading == Shading::either ? Shading::nearest : shading);
    device_.use_program(program.name);
    device_.Uniform1i(program.opaque_location, static_cast<const LoadedTexture&>(texture).opaque);
    device_.BindTexture(gl::texture_2d, texture.name());
}

const LoadedTextures::Program& LoadedTextures::program_for(Shading shading) {
    Program& program = programs_[static_cast<int>(shading)];
    if (program.name != 0) return program;
    program.name = make_program(device_, shading, log_, loaded_sampling);
    program.opaque_location = device_.GetUniformLocation(program.name, "opaque");
    return program;
}

void LoadedTextures::put(uint32_t image, const abi::TextureUpload* upload) {
    drop(image);
    context_.call(&abi::GlApi::make_current);
    LoadedTexture* const* known = by_id_.find(image);
    LoadedTexture& texture =
        known ? **known : *by_id_.insert(image, all_.emplace_back(std::make_unique<LoadedTexture>()).get());
    texture.adopt(device_, Gl::make(device_.GenTextures), upload->image.width, upload->image.height);
    texture.image = upload->image;
    texture.opaque = upload->opaque;

    device_.BindTexture(gl::texture_2d, texture.name());
    device_.TexParameteri(gl::texture_2d, texture_max_level, upload->levels.count - 1);
    int number = 0;
    for (const auto& [width, height, bytes] : upload->levels) {
        if (upload->gl_format == gl::rgba8) {
            device_.TexImage2D(gl::texture_2d, number++, gl::rgba8, width, height, 0, gl::rgba, gl::unsigned_byte,
                               bytes.data);
        } else {
            compressed_tex_image_(gl::texture_2d, number++, upload->gl_format, width, height, 0,
                                  static_cast<int>(bytes.count), bytes.data);
        }
        texture.uploaded += bytes.count;
    }
    bytes_ += texture.uploaded;
}

void LoadedTextures::drop(uint32_t image) {
    LoadedTexture* const* known = by_id_.find(image);
    if (!known) return;
    context_.call(&abi::GlApi::make_current);
    (*known)->release();
    bytes_ -= std::exchange((*known)->uploaded, 0);
}

} // namespace pipit::gles
