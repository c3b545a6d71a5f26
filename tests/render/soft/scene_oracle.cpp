#include "render/soft/scene_oracle.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "formats/mipmaps.hpp"

namespace pipit::test {
namespace {

using Rgba = std::array<double, 4>;

Rgba channels_of(Color color) { return {color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0}; }
Rgba channels_of(Pixel pixel) { return channels_of(std::bit_cast<Color>(pixel)); }

/// A vertex after lighting.
struct Lit {
    Vec4 clip;
    double depth;
    Vec2 uv;
    Rgba color;
    Rgba shine{};
};

Lit light_vertex(const abi::SceneList& list, const abi::Scene& scene, const abi::Material& material,
                 const abi::Instance& instance, const Vertex& vertex) {
    const Vec3 world = instance.transform.point(vertex.position);
    const Vec3 seen = scene.view.point(world);
    Lit out{scene.projection.point(seen), -seen.z, vertex.uv, channels_of(vertex.color)};
    for (int i = 0; i < 4; ++i) out.color[i] *= channels_of(material.color)[i] * channels_of(instance.tint)[i];
    if (!material.lit) return out;

    const Vec3 normal = normalized(instance.transform.for_normals().vector(vertex.normal.unpacked()));
    Vec3 diffuse = scene.ambient;
    Vec3 shine;
    const auto add = [&](Vec3 to_light, Vec3 light) {
        if (dot(normal, to_light) <= 0) return;
        diffuse += light * dot(normal, to_light);
        const Vec3 halfway = normalized(to_light + normalized(scene.eye - world));
        shine += light * std::pow(max(1 - (1 - dot(normal, halfway)) * material.shininess / 8, 0.0f), 8.0f);
    };
    add(scene.to_sun, scene.sun_color);
    for (const abi::LocalLight& lamp : list.lights.span().subspan(scene.first_light, scene.light_count)) {
        const Vec3 to_light = normalized(lamp.position - world);
        const float share = distance(lamp.position, world) / lamp.range;
        const float cone = clamp(-dot(to_light, lamp.direction) * lamp.cone_scale + lamp.cone_offset, 0.0f, 1.0f);
        add(to_light, lamp.color * std::pow(max(1 - share * share, 0.0f), 2.0f) * cone);
    }
    const float diffuses[] = {diffuse.x, diffuse.y, diffuse.z};
    const float shines[] = {shine.x, shine.y, shine.z};
    for (int i = 0; i < 3; ++i) {
        out.color[i] = min(out.color[i] * diffuses[i] + channels_of(material.emissive)[i], 1.0);
        out.shine[i] = min(channels_of(material.specular)[i] * shines[i], 1.0);
    }
    return out;
}

int32_t wrap(int32_t texel, int32_t size, TextureWrap mode) {
    if (mode == TextureWrap::clamp) return clamp(texel, 0, size - 1);
    const int32_t turn = (texel % (2 * size) + 2 * size) % (2 * size);
    return mode == TextureWrap::repeat || turn < size ? turn % size : 2 * size - 1 - turn;
}

bool passes(Compare test, double value, double reference) {
    return (static_cast<int>(test) & (value < reference ? 1 : value == reference ? 2 : 4)) != 0;
}

double factor_of(BlendFactor factor, const Rgba& source, const Rgba& below, int channel) {
    const double picks[] = {0, source[channel], source[3], below[channel]};
    const double picked = picks[static_cast<int>(factor) / 2];
    return static_cast<int>(factor) % 2 == 1 ? 1 - picked : picked;
}

double kept_in_fog(const Fog& fog, double depth) {
    if (fog.kind == FogKind::linear) return clamp((fog.end - depth) / (fog.end - fog.start), 0.0, 1.0);
    if (fog.kind == FogKind::exponential) return std::exp(-fog.density * depth);
    return fog.kind == FogKind::none ? 1 : std::exp(-std::pow(fog.density * depth, 2));
}

struct Spot {
    Rgba color{};
    double depth = 1;
    double depth_slack = 0;
    double slack = 0; ///< How far rounding may have moved the colour, out of 255.
    bool doubtful = false;
};

/// What a triangle's plane holds at one place on the screen.
struct Sample {
    std::array<double, 3> weights; ///< They add up to 1, and none is negative inside.
    double depth;
    bool inside;
};

class ScenePainter {
public:
    ScenePainter(const abi::Scene& scene, const abi::Material& material, const formats::Mipmaps* texture,
                 const std::array<Lit, 3>& corners)
        : scene_(scene), material_(material), texture_(texture), corners_(corners) {
        for (int i = 0; i < 3; ++i) {
            const Vec4 a = corners[(i + 1) % 3].clip;
            const Vec4 b = corners[(i + 2) % 3].clip;
            edges_[i] = {1.0 * a.y * b.w - 1.0 * a.w * b.y, 1.0 * a.w * b.x - 1.0 * a.x * b.w,
                         1.0 * a.x * b.y - 1.0 * a.y * b.x};
        }
        volume_ =
            edges_[0][0] * corners[0].clip.x + edges_[0][1] * corners[0].clip.y + edges_[0][2] * corners[0].clip.w;
    }

    [[nodiscard]] bool culled() const { return material_.cull == (volume_ > 0 ? Cull::front : Cull::back); }

    void paint(int32_t column, int32_t row, Spot& spot) const {
        constexpr double step = 1.0 / 128;
        const double x = column + 0.5;
        const double y = row + 0.5;
        const Sample here = at(x, y);
        const Sample right = at(x + step, y);
        const Sample below = at(x, y + step);
        for (const Sample& near : {right, below, at(x - step, y), at(x, y - step)}) {
            spot.doubtful |= near.inside != here.inside;
        }
        if (!here.inside) return;

        const double slope = max(abs(right.depth - here.depth), abs(below.depth - here.depth)) / step;
        const double depth = min(here.depth + slope * material_.bias_slope + material_.bias_units / 65536.0, 1.0);
        const double depth_slack = slope / 16 + 1e-5;
        spot.doubtful |= abs(depth - spot.depth) < depth_slack + spot.depth_slack;
        if (!passes(material_.depth_test, depth, spot.depth)) return;

        double slack = 3;
        const Rgba texel = texture_ ? sampled(here, right, below, step, slack, spot) : Rgba{1, 1, 1, 1};
        const double kept =
            material_.fog ? kept_in_fog(scene_.fog, mix(here, [](const Lit& c) { return c.depth; })) : 1;
        const Rgba fog = channels_of(material_.fog == 1   ? scene_.fog.color
                                     : material_.fog == 3 ? colors::white
                                                          : colors::black);
        Rgba color;
        for (int i = 0; i < 4; ++i) {
            color[i] = min(texel[i] * mix(here, [i](const Lit& c) { return c.color[i]; }) +
                               mix(here, [i](const Lit& c) { return c.shine[i]; }),
                           1.0);
            if (i < 3) color[i] = color[i] * kept + fog[i] * (1 - kept);
        }
        const bool tested = material_.alpha_test != Compare::always && material_.alpha_test != Compare::never;
        spot.doubtful |= tested && abs(color[3] * 255 - material_.alpha_reference) < slack;
        if (!passes(material_.alpha_test, color[3] * 255, material_.alpha_reference)) return;

        if (material_.depth_write) spot.depth = depth, spot.depth_slack = depth_slack;
        const Rgba before = spot.color;
        for (int i = 0; i < 3; ++i) {
            spot.color[i] = min(color[i] * factor_of(material_.source, color, before, i) +
                                    before[i] * factor_of(material_.below, color, before, i),
                                1.0);
        }
        const bool replaces = material_.source == BlendFactor::one && material_.below == BlendFactor::zero;
        spot.slack = replaces ? slack : 1.5 * (spot.slack + slack);
    }

private:
    [[nodiscard]] Sample at(double x, double y) const {
        const PixelRect& port = scene_.viewport;
        const double across = (x - port.left) / port.width() * 2 - 1;
        const double up = 1 - (y - port.top) / port.height() * 2;
        Sample sample{{}, 0, true};
        double total = 0;
        for (int i = 0; i < 3; ++i) {
            total += sample.weights[i] = (edges_[i][0] * across + edges_[i][1] * up + edges_[i][2]) / volume_;
            sample.inside &= sample.weights[i] >= 0;
            sample.depth += sample.weights[i] * corners_[i].clip.z;
        }
        for (double& weight : sample.weights) weight /= total;
        sample.inside &= abs(sample.depth) <= 1;
        sample.depth = (sample.depth + 1) / 2;
        return sample;
    }

    template <class Value>
    [[nodiscard]] double mix(const Sample& sample, Value value) const {
        return sample.weights[0] * value(corners_[0]) + sample.weights[1] * value(corners_[1]) +
               sample.weights[2] * value(corners_[2]);
    }

    Rgba sampled(const Sample& here, const Sample& right, const Sample& below, double step, double& slack,
                 Spot& spot) const {
        const auto u = [&](const Sample& sample) { return mix(sample, [](const Lit& c) { return c.uv.x; }); };
        const auto v = [&](const Sample& sample) { return mix(sample, [](const Lit& c) { return c.uv.y; }); };
        const auto span = [&](const Sample& next) {
            const auto& top = texture_->levels[0];
            return std::hypot((u(next) - u(here)) * top.width, (v(next) - v(here)) * top.height) / step;
        };
        const double detail = std::log2(max(span(right), span(below)));
        const auto level_at = [&](double at) {
            return static_cast<uint32_t>(material_.mipmaps ? clamp(at + 0.5, 0.0, texture_->level_count - 1.0) : 0);
        };
        spot.doubtful |= level_at(detail - 0.25) != level_at(detail + 0.25);
        const formats::Mipmaps::Level& level = texture_->levels[level_at(detail)];
        const auto texel = [&](double x, double y) {
            const int32_t column = wrap(static_cast<int32_t>(std::floor(x)), level.width, material_.wrap_u);
            const int32_t row = wrap(static_cast<int32_t>(std::floor(y)), level.height, material_.wrap_v);
            return channels_of(texture_->texels[level.first + row * level.width + column]);
        };
        const double x = u(here) * level.width;
        const double y = v(here) * level.height;
        // Floats lose a little of a pixel's place, which counts for more where a pixel spans many texels.
        const double blur = std::exp2(detail - level_at(detail)) / 1024;
        if (material_.filter == Filter::nearest) {
            spot.doubtful |= min(abs(x - std::round(x)), abs(y - std::round(y))) < 0.01 + blur;
            return texel(x, y);
        }
        slack += 2 + 255 * blur;
        Rgba color{};
        for (const double column : {std::floor(x - 0.5), std::floor(x + 0.5)}) {
            for (const double row : {std::floor(y - 0.5), std::floor(y + 0.5)}) {
                const double weight = (1 - abs(column + 0.5 - x)) * (1 - abs(row + 0.5 - y));
                for (int i = 0; i < 4; ++i) color[i] += weight * texel(column, row)[i];
            }
        }
        return color;
    }

    const abi::Scene& scene_;
    const abi::Material& material_;
    const formats::Mipmaps* texture_;
    std::array<Lit, 3> corners_;
    std::array<std::array<double, 3>, 3> edges_{};
    double volume_;
};

/// Pixels that hold all of a triangle.
PixelRect bounds_of(const abi::Scene& scene, const std::array<Lit, 3>& corners) {
    PixelRect bounds{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (const Lit& corner : corners) {
        if (corner.clip.w < 0.1f) return scene.clip;
        const PixelRect& port = scene.viewport;
        const int32_t x =
            port.left + to_int((1 + corner.clip.x / corner.clip.w) / 2 * static_cast<float>(port.width()));
        const int32_t y =
            port.top + to_int((1 - corner.clip.y / corner.clip.w) / 2 * static_cast<float>(port.height()));
        bounds = {min(bounds.left, x - 2), min(bounds.top, y - 2), max(bounds.right, x + 2), max(bounds.bottom, y + 2)};
    }
    return intersection(bounds, scene.clip);
}

} // namespace

Verdict judge_scenes(const SceneFrame& frame, MemoryAssets& assets, const Picture& actual) {
    const abi::DrawList drawing = frame.list();
    const abi::SceneList& list = *drawing.scenes.list;
    std::vector<Spot> spots(actual.pixels.size());
    const auto each_spot = [&](const PixelRect& part, auto visit) {
        for (int32_t y = part.top; y < part.bottom; ++y) {
            for (int32_t x = part.left; x < part.right; ++x) visit(x, y, spots[y * actual.width + x]);
        }
    };
    const abi::Pass& pass = drawing.passes[0];
    each_spot(pass.view, [&](int32_t, int32_t, Spot& spot) { spot.color = channels_of(pass.clear); });

    formats::Mipmaps texture;
    for (const abi::Scene& scene : list.scenes) {
        if (scene.clears_depth) each_spot(scene.clip, [](int32_t, int32_t, Spot& spot) { spot.depth = 1; });
        for (const abi::Draw& draw : list.draws.span().subspan(scene.first_draw, scene.draw_count)) {
            const abi::Material& material = list.materials[draw.material];
            const abi::Mesh& mesh = list.meshes[draw.mesh];
            if (material.image != 0) texture.read(assets.api(), material.image);
            for (const uint32_t instance : list.order.span().subspan(draw.first, draw.count)) {
                for (uint32_t i = mesh.first_index; i < mesh.first_index + mesh.index_count; i += 3) {
                    const auto corner = [&](uint32_t k) {
                        return light_vertex(list, scene, material, list.instances[instance],
                                            list.vertices[list.indices[i + k]]);
                    };
                    const std::array corners{corner(0), corner(1), corner(2)};
                    const ScenePainter painter(scene, material, material.image != 0 ? &texture : nullptr, corners);
                    if (painter.culled()) continue;
                    each_spot(bounds_of(scene, corners),
                              [&](int32_t x, int32_t y, Spot& spot) { painter.paint(x, y, spot); });
                }
            }
        }
    }

    Verdict verdict;
    each_spot({0, 0, actual.width, actual.height}, [&](int32_t x, int32_t y, const Spot& spot) {
        verdict.doubtful += spot.doubtful;
        if (spot.doubtful) return;
        const Rgba color = channels_of(actual.at(x, y));
        double error = 0;
        for (int i = 0; i < 3; ++i) error = max(error, abs(color[i] - spot.color[i]) * 255);
        verdict.drawn += spot.slack > 0;
        verdict.wrong += error > spot.slack || color[3] != 1;
        verdict.error += error;
    });
    return verdict;
}

} // namespace pipit::test
