// Exact collision between real sprites, stretched to 64x64, for every pair whose boxes overlap. Each side works out
// a sprite's matrices beforehand.

#include <fstream>
#include <pipit/base/random.hpp>
#include <pipit/collision.hpp>
#include <pipit/world/pose.hpp>
#include <set>

#include "benchmark.hpp"
#include "formats/png.hpp"
#include "support/test_data.hpp"

namespace pipit::bench {
namespace {

constexpr int32_t side = 64;
using Alphas = std::array<uint8_t, side * side>;

struct Scene {
    explicit Scene(bool turned) {
        const std::filesystem::directory_iterator folder(test::data_folder("sprites"));
        for (const std::filesystem::path& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
            if (path.extension() == ".png") add_picture(path);
        }
        Random random(1);
        for (int i = 0; i < 400; ++i) {
            Pose pose{{floor(random.real(0, 400)), floor(random.real(0, 400))}};
            if (turned) {
                const float scale = pow(2, random.real(-1, 1));
                pose = {{random.real(0, 600), random.real(0, 600)}, random.real(0, tau), {scale, scale}};
            }
            poses.push_back(pose);
            boxes.push_back(box_around(Rect::around({}, {side, side}), pose.transform()));
        }
        BroadPhase broad_phase;
        for (const BroadPhase::Pair pair : broad_phase.pairs(boxes)) pairs.push_back(pair);
    }

    void add_picture(const std::filesystem::path& path) {
        std::ifstream file(path, std::ios::binary);
        const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
        const Result<formats::DecodedImage> image = formats::decode_png(std::as_bytes(std::span(bytes)));
        if (!image) throw std::runtime_error("cannot read " + path.string());
        Picture picture(side, side);
        Alphas& alpha = alphas.emplace_back();
        for (int32_t i = 0; i < side * side; ++i) {
            const Color color =
                image->colors[i / side * image->height / side * image->width + i % side * image->width / side];
            picture.pixels[i] = premultiplied(color);
            alpha[i] = color.a;
        }
        masks.emplace_back(Assets(assets.api()), Image{assets.add(std::move(picture))});
    }

    test::MemoryAssets assets;
    std::vector<Alphas> alphas;
    std::vector<Mask> masks;
    std::vector<Pose> poses;
    std::vector<Rect> boxes;
    std::vector<BroadPhase::Pair> pairs;
};

/// Counts the pairs that collide. `Test` has a `Sprite`, `place` and `overlap`.
template <class Test>
class Counter : public Contender {
public:
    Counter(std::string name, std::shared_ptr<const Scene> scene)
        : Contender(std::move(name)), scene_(std::move(scene)) {
        for (size_t i = 0; i < scene_->poses.size(); ++i) sprites_.push_back(Test::place(*scene_, i));
    }

    void run(uint32_t /*frame*/) override {
        int32_t count = 0;
        for (const BroadPhase::Pair pair : scene_->pairs) count += Test::overlap(sprites_[pair.a], sprites_[pair.b]);
        hits = count;
    }

    int32_t hits = 0;

private:
    std::shared_ptr<const Scene> scene_;
    std::vector<decltype(Test::place(*scene_, 0))> sprites_;
};

struct Ours {
    static Collider place(const Scene& scene, size_t i) {
        const Pose& pose = scene.poses[i];
        return {scene.masks[i % scene.masks.size()], {.at = pose.at, .angle = pose.angle, .scale = pose.scale}};
    }
    static bool overlap(const Collider& a, const Collider& b) { return overlaps(a, b); }
};

struct AlphaLoop {
    struct Sprite {
        const uint8_t* alpha;
        PixelRect box;
        Transform to_texels;
    };

    static Sprite place(const Scene& scene, size_t i) {
        const Rect& box = scene.boxes[i];
        return {scene.alphas[i % scene.alphas.size()].data(),
                {round_to_int(box.x), round_to_int(box.y), round_to_int(box.right()), round_to_int(box.bottom())},
                Transform::translation({side / 2.0f, side / 2.0f}) * scene.poses[i].transform().inverse()};
    }
    static bool overlap(const Sprite& a, const Sprite& b) {
        const PixelRect area = intersection(a.box, b.box);
        for (int32_t y = area.top; y < area.bottom; ++y) {
            const uint8_t* const one = a.alpha + (y - a.box.top) * side + area.left - a.box.left;
            const uint8_t* const other = b.alpha + (y - b.box.top) * side + area.left - b.box.left;
            for (int32_t x = 0; x < area.width(); ++x) {
                if ((one[x] & other[x]) >= 128) return true;
            }
        }
        return false;
    }
};

/// Steps through both sprites' texels in 16.16 fixed point.
struct InverseTransformLoop : AlphaLoop {
    struct Fixed {
        explicit Fixed(Vec2 at) : u(static_cast<int32_t>(at.x * 65536)), v(static_cast<int32_t>(at.y * 65536)) {}
        void operator+=(Fixed step) {
            u += step.u;
            v += step.v;
        }
        [[nodiscard]] bool solid(const uint8_t* alpha) const {
            return static_cast<uint32_t>(u | v) < side << 16 && alpha[(v >> 16) * side + (u >> 16)] >= 128;
        }
        int32_t u;
        int32_t v;
    };

    static bool overlap(const Sprite& a, const Sprite& b) {
        const PixelRect area = intersection(a.box, b.box);
        const Vec2 first{static_cast<float>(area.left) + 0.5f, static_cast<float>(area.top) + 0.5f};
        const Fixed across[] = {Fixed(a.to_texels.x_axis), Fixed(b.to_texels.x_axis)};
        const Fixed down[] = {Fixed(a.to_texels.y_axis), Fixed(b.to_texels.y_axis)};
        Fixed rows[] = {Fixed(a.to_texels.point(first)), Fixed(b.to_texels.point(first))};
        for (int32_t y = area.top; y < area.bottom; ++y, rows[0] += down[0], rows[1] += down[1]) {
            Fixed one = rows[0];
            Fixed other = rows[1];
            for (int32_t x = area.left; x < area.right; ++x, one += across[0], other += across[1]) {
                if (one.solid(a.alpha) && other.solid(b.alpha)) return true;
            }
        }
        return false;
    }
};

template <class Peer>
Match pixels_match(const char* peer_name, bool turned) {
    if (!std::filesystem::exists(test::data_folder("sprites"))) return {};
    const auto scene = std::make_shared<const Scene>(turned);
    auto ours = std::make_unique<Counter<Ours>>("Pipit", scene);
    auto peer = std::make_unique<Counter<Peer>>(peer_name, scene);
    ours->run(0);
    peer->run(0);
    // When turned, each rounds in its own way.
    if (abs(ours->hits - peer->hits) > (turned ? 3 : 0)) throw std::runtime_error("the loop found other hits");
    return match_of(0, std::move(ours), std::move(peer));
}

} // namespace

void add_pixel_benchmarks(std::vector<Benchmark>& benchmarks) {
    benchmarks.push_back({"world.pixels", [] { return pixels_match<AlphaLoop>("alpha loop", false); }});
    benchmarks.push_back(
        {"world.pixels_rotated", [] { return pixels_match<InverseTransformLoop>("inverse-transform loop", true); }});
}

} // namespace pipit::bench
