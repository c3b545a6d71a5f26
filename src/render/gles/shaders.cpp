#include "render/gles/shaders.hpp"

#include "formats/coverage.hpp"

// The comments are outside the strings, so that they do not ship. `records.hpp` describes the data.

namespace pipit::gles {
namespace {

static_assert(Table::width == 1024 && Quad::nearest == 0x2000000 && Quad::box == 0x4000000 &&
              Quad::polygon == 0x8000000 && Quad::add == 0x10000000 && abi::Sprite::flip_shift == 29 &&
              Quad::layer_shift == 24 && formats::full_area == 4096);

// clang-format off

// Positions and texel coordinates need highp. Colours do not, and phones are twice as fast with mediump.
constexpr char flat_common[] =
    "precision highp float;"
    "precision highp int;"
    "uniform highp usampler2D table;"
    "layout(std140) uniform Pass { vec2 corner; vec2 size; float down; float depth_step; } pass;"
    "layout(std140) uniform Draw { vec2 texel_size; float first_quad; float occluders; int columns; } draw;"
    "uvec4 words(uint i) { return texelFetch(table, ivec2(i & 1023u, i >> 10), 0); }"
    "vec4 floats(uint i) { return uintBitsToFloat(words(i)); }"
    "VARYING vec2 texel;"
    "flat VARYING vec4 limits;" // The centres of the source's corner texels; for a box, its centre and axis.
    "flat VARYING mediump float layer;"
    "flat VARYING mediump vec4 tint;"
    "\n#if ANY\n"
    "flat VARYING uint what;"
    "flat VARYING vec4 box;"   // Its core, radius and stroke.
    "flat VARYING vec4 shape;" // Where its gradient starts, 1 if that is radial, and `Quad::angle`.
    "flat VARYING vec4 slopes;"
    "flat VARYING mediump vec4 other;"
    "\n#endif\n";

constexpr char flat_vertex[] =
    "layout(location = 0) in vec4 place;"
    "layout(location = 1) in float angle;"
    "layout(location = 2) in uvec3 more;" // tint, how, what
    "vec2 pair(uint v) { return vec2(v & 0xffffu, v >> 16); }"
    "vec4 color(uint v) { return vec4(uvec4(v, v >> 8, v >> 16, v >> 24) & 255u) / 255.; }"

    "vec2 image(vec2 corner) {"
        "uint index = more.z & 0xffffffu;"
        "uvec4 look = words(index);"
        "vec4 hang = floats(index + 1u);"
        "vec4 axes = floats(more.y & 0xffffffu);"
        "vec2 origin = floats((more.y & 0xffffffu) + 1u).xy;"
        "vec2 texels = pair(look.y);"
        "bool swap = more.z >= 0x80000000u;"
        "bvec2 mirror = notEqual(more.zz & uvec2(0x20000000u, 0x40000000u), uvec2(0));"

        // The part to cover, as fractions of the rectangle on the screen.
        "vec4 part = vec4(pair(look.z), pair(look.w));"
        "part = mix(part / texels.xyxy, vec4(1), equal(part, texels.xyxy));"
        "if (swap) part = part.yxwz;"
        "part = mix(part, 1. - part.zwxy, mirror.xyxy);"
        "vec2 size = (swap ? hang.yx : hang.xy) * place.zw;"
        "vec4 ends = vec4(-hang.zw, 1. - hang.zw) * size.xyxy;"
        "vec2 pixel, across;"
        "if (angle == 0. && axes.yz == vec2(0)) {"
            // The quad is snapped to the pixels whose centres are inside, so no GPU's rounding can open a seam.
            "ends = (place.xyxy + ends) * axes.xwxw + origin.xyxy;"
            "vec4 sides = mix(ends.xyxy + part * (ends.zwzw - ends.xyxy), ends.zwzw, equal(part, vec4(1)));"
            "pixel = clamp(ceil(mix(sides.xy, sides.zw, equal(corner, vec2(1))) - .5),"
                          "pass.corner, pass.corner + pass.size);"
            "across = (pixel - ends.xy) / (ends.zw - ends.xy);"
        "} else {"
            "vec2 turn = vec2(1, 0);"
            // GPUs' sines are only good near 0.
            "if (angle != 0.) { float a = angle - 6.2831853 * round(angle / 6.2831853); turn = vec2(cos(a), sin(a)); }"
            "mat2 to_pixels = mat2(axes);"
            "mat2 own = mat2(turn, -turn.y, turn.x);"
            "if (draw.occluders > 0.) {"
                // Keep a quarter of a pixel inside, however the GPU rounds the corners.
                "mat2 both = to_pixels * own;"
                "vec2 inset = .25 * vec2(length(both[1]), length(both[0])) / abs(size * determinant(both));"
                "inset = min(inset, (part.zw - part.xy) * .5);"
                "part += vec4(inset, -inset);"
            "} else if (angle == 0.) {"
                // Tiles under a turned camera must share whole edges.
                "part = vec4(0, 0, 1, 1);"
            "}"
            "across = mix(part.xy, part.zw, equal(corner, vec2(1)));"
            "pixel = to_pixels * (place.xy + own * ((across - hang.zw) * size)) + origin;"
        "}"
        // As in the software renderer, a pixel exactly between two texels always takes the same side.
        "across += .001 / (swap ? texels.yx : texels);"
        "across = mix(across, 1. - across, mirror);"
        "vec2 first = pair(look.x);"
        "texel = first + (swap ? across.yx : across) * texels;"
        "limits = vec4(first + .5, first + texels - .5);"
        "\n#if BILINEAR\n"
        "texel *= draw.texel_size;"
        "limits *= draw.texel_size.xyxy;"
        "\n#endif\n"
        "layer = float(more.y >> 24);"
        "tint = color(more.x);"
        "tint.rgb *= tint.a;"
        "return pixel;"
    "}"

    "void main() {"
        "vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), pixel;"
        "\n#if ANY\n"
        "what = more.z;"
        "box = shape = slopes = other = vec4(0);"
        "if ((more.z & 0xc000000u) != 0u) {"
            "uvec4 paint = words(more.y & 0xffffffu);"
            "tint = color(paint.x);"
            "other = color(paint.y);"
            "shape = vec4(uintBitsToFloat(paint.zw), more.y >> 24, angle);"
            "slopes = floats((more.y & 0xffffffu) + 1u);"
            "limits = floats(more.z & 0xffffffu);"
            "box = floats((more.z & 0xffffffu) + 1u);"
            "layer = 0.;"
            "texel = pixel = mix(place.xy, place.zw, corner);"
        "} else"
        "\n#endif\n"
        "pixel = image(corner);"
        // With no alpha, source-over adds.
        "if ((more.z & 0x10000000u) != 0u) {"
            "tint.a = 0.;"
            "\n#if ANY\n"
            "other.a = 0.;"
            "\n#endif\n"
        "}"
        // An occluder lies half a level behind its own quad, so it hides only those of earlier levels.
        "float number = draw.occluders > 0. ? float(more.x) : draw.first_quad + float(gl_InstanceID);"
        "float level = floor(number * pass.depth_step) - .5 * draw.occluders;"
        "gl_Position = vec4(((pixel - pass.corner) / pass.size * 2. - 1.) * vec2(1, pass.down),"
                           ".95 - level / 8192., 1);"
    "}";

constexpr char flat_fragment[] =
    "uniform mediump sampler2DArray images;"
    "out mediump vec4 result;"
    "\n#if ANY\n"
    // The rule of `abi::Box`.
    "float box_coverage(vec2 pixel) {"
        "vec2 way = pixel - limits.xy;"
        "vec2 past = abs(vec2(dot(way, limits.zw), dot(way, vec2(-limits.w, limits.z)))) - box.xy;"
        "float inside = .5 - (length(max(past, 0.)) + min(max(past.x, past.y), 0.) - box.z);"
        "return (clamp(inside, 0., 1.) - (box.w > 0. ? clamp(inside - box.w, 0., 1.) : 0.)) * shape.w;"
    "}"
    // The sum of `formats::EdgePiece::area`. A cell's first four texels hold a cover for each of its 16 rows.
    "float polygon_coverage(vec2 pixel) {"
        "uint cell = what & 0xffffffu, row = uint(pixel.y) & 15u;"
        "uvec4 covers = words(cell + (row >> 2));"
        "uvec2 two = (row & 2u) != 0u ? covers.zw : covers.xy;"
        "float area = float(int((row & 1u) != 0u ? two.y : two.x)) / 4096.;"
        "for (uint i = 0u; i < uint(shape.w); ++i) {"
            "vec4 edge = floats(cell + 4u + i) - pixel.xyxy;"
            "vec2 y = clamp(edge.yw, 0., 1.);"
            // Rounding can make a shallow edge level, and GPUs differ in what they make of 0 / 0.
            "if (y.x == y.y) continue;"
            "vec2 x = edge.x + (y - edge.y) * ((edge.z - edge.x) / (edge.w - edge.y));"
            "float width = max(abs(x.y - x.x), .015625);"
            "vec2 t = 1. - min(x.x, x.y) - vec2(0, width);"
            "vec2 ramp = clamp(t, 0., 1.);"
            "ramp *= t - ramp * .5;"
            "area += (y.y - y.x) * (t.y >= 1. ? 1. : clamp((ramp.x - ramp.y) / width, 0., 1.));"
        "}"
        "return min(abs(area), 1.);"
    "}"
    "void main() {"
        "if ((what & 0xc000000u) == 0u) {"
            "vec2 at = clamp((what & 0x2000000u) != 0u ? floor(texel) + .5 : texel, limits.xy, limits.zw);"
            "\n#if ANY == 2\n"
            "ivec2 stride = textureSize(images, 0).xy - 1, tile = ivec2(at - .5) / stride;"
            "vec3 from = vec3((at - vec2(tile * stride)) * draw.texel_size, tile.y * draw.columns + tile.x);"
            "\n#else\n"
            "vec3 from = vec3(at * draw.texel_size, layer);"
            "\n#endif\n"
            "result = textureLod(images, from, 0.) * tint;"
        "} else {"
            "vec2 pixel = floor(texel), way = pixel - shape.xy;"
            "vec2 along = vec2(dot(way, slopes.xy), dot(way, slopes.zw));"
            "float coverage;"
            "if ((what & 0x4000000u) != 0u) coverage = box_coverage(pixel);"
            "else coverage = polygon_coverage(pixel);"
            "result = mix(tint, other, clamp(shape.z > 0. ? length(along) : along.x, 0., 1.)) * coverage;"
        "}"
    "}"
    "\n#elif BILINEAR\n"
    "void main() { result = texture(images, vec3(clamp(texel, limits.xy, limits.zw), layer)) * tint; }"
    "\n#elif NEAREST\n"
    "void main() { result = texelFetch(images, ivec3(clamp(texel, limits.xy, limits.zw), layer), 0) * tint; }"
    "\n#else\n"
    "void main() { result = vec4(0); }"
    "\n#endif\n";

// clang-format on

} // namespace

Name link_program(Device& device, const ShaderSources& sources, const Log& log) {
    const Name program = device.CreateProgram();
    Name shaders[2] = {};
    for (const bool first : {true, false}) {
        const char* const texts[] = {
            device.es ? "#version 300 es\n" : "#version 330 core\n",  sources.defines,
            first ? "#define VARYING out\n" : "#define VARYING in\n", sources.common,
            first ? sources.vertex : sources.before_fragment,         first ? "" : sources.fragment};
        const Name shader = shaders[first] = device.CreateShader(first ? gl::vertex_shader : gl::fragment_shader);
        device.ShaderSource(shader, std::size(texts), texts, nullptr);
        device.CompileShader(shader);
        device.AttachShader(program, shader);
    }
    device.LinkProgram(program);

    int linked = 0;
    device.GetProgramiv(program, gl::link_status, &linked);
    if (!linked) {
        char reasons[3][300] = {};
        for (int i = 0; i < 2; ++i) device.GetShaderInfoLog(shaders[i], sizeof reasons[i], nullptr, reasons[i]);
        device.GetProgramInfoLog(program, sizeof reasons[2], nullptr, reasons[2]);
        log.warning("the gles renderer cannot draw: %s refuses its shaders: %s%s%s", device.driver, reasons[0],
                    reasons[1], reasons[2]);
        return 0;
    }
    return program;
}

Name make_program(Device& device, Shading shading, const Log& log, const char* sampling) {
    char choice[] = "#define NEAREST 0\n#define BILINEAR 0\n#define ANY 0\n";
    constexpr size_t digits[] = {16, 35, 49};
    if (shading == Shading::tiled) choice[digits[static_cast<int>(Shading::any)]] = '2';
    if (shading < Shading::depth) choice[digits[static_cast<int>(shading)]] = '1';

    const Name program = link_program(device, {choice, flat_common, flat_vertex, sampling, flat_fragment}, log);
    if (program == 0) return 0;
    device.UniformBlockBinding(program, device.GetUniformBlockIndex(program, "Pass"), pass_binding);
    device.UniformBlockBinding(program, device.GetUniformBlockIndex(program, "Draw"), draw_binding);
    device.use_program(program);
    device.Uniform1i(device.GetUniformLocation(program, "table"), table_unit);
    return program;
}

} // namespace pipit::gles
