#include "render/gles/scene3/programs.hpp"

#include "render/gles/shaders.hpp"

// The comments are outside the strings, so that they do not ship. `abi/scene.hpp` gives the rules.

namespace pipit::gles {
namespace {

static_assert(variant::lit == 1 && variant::fog == 2 && variant::alpha_test == 4 && variant::plain_texture == 8 &&
              ObjectBlock::per_draw == 256 && abi::max_lights == 8);

// clang-format off

constexpr char scene_common[] =
    "\n#define LIT (VARIANT & 1) != 0"
    "\n#define FOG (VARIANT & 2) != 0"
    "\n#define ALPHA_TEST (VARIANT & 4) != 0"
    "\n#define TEXTURE (VARIANT >> 3)\n"
    "precision highp float;"
    "precision highp int;"
    "layout(std140) uniform Scene {"
        "mat4 view, projection;"
        "vec3 eye; int light_count;"
        "vec3 ambient; int fog_kind;"
        "vec3 to_sun; float fog_scale;"
        "vec3 sun_color; float fog_offset;"
        "mediump vec4 fog_color;"
        "vec4 lights[24];"
    "} scene;"
    "layout(std140) uniform Material {"
        "vec4 color;"
        "vec3 emissive; float sharpness;"
        "vec3 specular; float depth_bias;"
        "mediump vec3 accepts; mediump float alpha_reference;"
        "mediump float fog_share, fog_gray, least_alpha;"
        "float columns;"
        "vec2 wraps, picture_size;"
    "} material;"
    "VARYING mediump vec4 diffuse;"
    "\n#if LIT\n"
    "VARYING mediump vec3 shine;"
    "\n#endif\n#if TEXTURE > 0\n"
    "VARYING vec2 uv;"
    "\n#endif\n#if FOG\n"
    "VARYING float depth;"
    "\n#endif\n";

constexpr char scene_vertex[] =
    "layout(location = 0) in vec3 position;"
    "layout(location = 1) in vec3 normal;"
    "layout(location = 2) in vec2 vertex_uv;"
    "layout(location = 3) in vec4 color;"
    "layout(std140) uniform Objects { uvec4 words[1024]; } objects;"
    // So that a second coat of the same triangles meets the first's depth, whichever program draws it.
    "invariant gl_Position;"
    "vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }"

    "vec3 n, to_eye, lighting, gloss;"
    "void add_light(vec3 way, vec3 light) {"
        "float facing = dot(n, way);"
        "lighting += light * max(facing, 0.);"
        "if (material.specular != vec3(0)) {"
            "float spot = max(1. - (1. - dot(n, unit(way + to_eye))) * material.sharpness, 0.);"
            "spot *= spot;"
            "spot *= spot;"
            "if (facing > 0.) gloss += light * spot * spot;"
        "}"
    "}"

    "void main() {"
        "int first = gl_InstanceID * 4;"
        "vec4 a = uintBitsToFloat(objects.words[first]), b = uintBitsToFloat(objects.words[first + 1]),"
             "c = uintBitsToFloat(objects.words[first + 2]);"
        "uint tint = objects.words[first + 3].x;"
        "mat3 axes = mat3(a, b, c.x);"
        "vec3 world = axes * position + c.yzw;"
        "vec4 seen = scene.view * vec4(world, 1);"
        "vec4 clip = scene.projection * seen;"
        "clip.z += material.depth_bias * clip.w;"
        "gl_Position = clip;"
        "vec4 base = color * material.color * (vec4(uvec4(tint, tint >> 8, tint >> 16, tint >> 24) & 255u) / 255.);"
        "\n#if LIT\n"
        "mat3 squares = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));"
        "n = unit(squares * normal);"
        "if (dot(axes[0], squares[0]) < 0.) n = -n;"
        "to_eye = unit(scene.eye - world);"
        "lighting = scene.ambient;"
        "gloss = vec3(0);"
        "add_light(scene.to_sun, scene.sun_color);"
        "for (int i = 0; i < scene.light_count; ++i) {"
            "vec4 place = scene.lights[3 * i], aim = scene.lights[3 * i + 1], light = scene.lights[3 * i + 2];"
            "vec3 way = place.xyz - world;"
            "float fade = max(1. - dot(way, way) / (place.w * place.w), 0.);"
            "way = unit(way);"
            "add_light(way, light.rgb * (fade * fade * clamp(light.w - dot(way, aim.xyz) * aim.w, 0., 1.)));"
        "}"
        "base.rgb = clamp(base.rgb * lighting + material.emissive, 0., 1.);"
        "shine = clamp(material.specular * gloss, 0., 1.);"
        "\n#endif\n"
        "diffuse = base;"
        "\n#if TEXTURE > 0\n"
        "uv = vertex_uv;"
        "\n#endif\n#if FOG\n"
        "depth = -seen.z;"
        "\n#endif\n"
    "}";

constexpr char scene_fragment[] =
    "out mediump vec4 result;"
    "\n#if TEXTURE == 1\n"
    "uniform mediump sampler2D skin;"
    "\n#elif TEXTURE > 1\n"
    "uniform mediump sampler2DArray skin;"
    "mediump vec4 straight(mediump vec4 texel) { return vec4(min(texel.rgb / (texel.a > 0. ? texel.a : 1.), 1.), texel.a); }"
    "\n#endif\n"
    "void main() {"
        "mediump vec4 color = diffuse;"
        "\n#if TEXTURE == 1\n"
        "color *= texture(skin, uv);"
        "\n#elif TEXTURE == 2\n"
        "color *= straight(texture(skin, vec3(uv, 0)));"
        "\n#elif TEXTURE == 3\n"
        "vec2 at = mix(uv, fract(uv), equal(material.wraps, vec2(0)));"
        "at = mix(at, 1. - abs(1. - mod(uv, 2.)), equal(material.wraps, vec2(2)));"
        "at = clamp(at * material.picture_size, vec2(.5), material.picture_size - .5);"
        "vec2 size = vec2(textureSize(skin, 0).xy), tile = floor((at - .5) / (size - 1.));"
        "vec3 from = vec3((at - tile * (size - 1.)) / size, tile.y * material.columns + tile.x);"
        "color *= straight(textureLod(skin, from, 0.));"
        "\n#endif\n#if ALPHA_TEST\n"
        "mediump float over = round(color.a * 255.) - material.alpha_reference;"
        "if ((over < 0. ? material.accepts.x : over > 0. ? material.accepts.z : material.accepts.y) == 0.) discard;"
        "\n#endif\n#if LIT\n"
        "color.rgb = min(color.rgb + shine, 1.);"
        "\n#endif\n#if FOG\n"
        "float thick = depth * scene.fog_scale;"
        "mediump float kept = clamp(scene.fog_kind == 1 ? thick + scene.fog_offset"
                                                       ": exp(scene.fog_kind == 2 ? -thick : -thick * thick), 0., 1.);"
        "color.rgb = mix(scene.fog_color.rgb * material.fog_share + material.fog_gray, color.rgb, kept);"
        "\n#endif\n"
        "result = vec4(color.rgb, max(color.a, material.least_alpha));"
    "}";

// clang-format on

} // namespace

Name Programs::compile(uint32_t variant) {
    char choice[] = "#define VARIANT 000\n"; // In octal.
    choice[17] = static_cast<char>('0' + variant / 8);
    choice[18] = static_cast<char>('0' + variant % 8);
    const Name program = link_program(device_, {choice, scene_common, scene_vertex, "", scene_fragment}, log_);
    if (program == 0) return 0;
    for (const auto& [block, binding] :
         {std::pair{"Scene", scene_binding}, {"Material", material_binding}, {"Objects", objects_binding}}) {
        device_.UniformBlockBinding(program, device_.GetUniformBlockIndex(program, block), binding);
    }
    device_.use_program(program);
    if (variant >= variant::plain_texture) device_.Uniform1i(device_.GetUniformLocation(program, "skin"), skin_unit);
    return program;
}

} // namespace pipit::gles
