// Pipit against itself: a large map or game beside a small one. A ratio near 1 means that size costs nothing extra.

#include <fmt/core.h>

#include <deque>
#include <thread>

#include <pipit/map.hpp>

#include "cook/cooker.hpp"
#include "formats/pack.hpp"
#include "gles/contenders.hpp"
#include "import/image.hpp"
#include "soft/ours.hpp"
#include "support/system.hpp"

namespace pipit::bench {
namespace {

using namespace tools;

/// Random colours, with holes if `seed` is odd.
Bitmap art(int32_t side, uint64_t seed) {
    Bitmap image = Bitmap::blank(side, side);
    for (size_t i = 0; i < image.colors.size(); ++i) {
        const uint64_t bits = scramble(seed << 32 | i / 4);
        if (seed % 2 == 0 || bits % 3 != 0) image.colors[i] = rgb(static_cast<uint32_t>(bits >> 40) & 0xc0c0c0);
    }
    return image;
}

/// One full layer of random tiles, which are the same around the middle whatever the size.
std::string map_text(int32_t side, uint64_t seed = 0) {
    std::string cells;
    for (int32_t y = -side / 2; y < side / 2; ++y) {
        for (int32_t x = -side / 2; x < side / 2; ++x)
            cells +=
                std::to_string(
                    1 + scramble(seed + (uint64_t{static_cast<uint32_t>(y)} << 32 | static_cast<uint32_t>(x))) % 64) +
                ',';
    }
    return fmt::format(R"(<map width="{0}" height="{0}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
        <layer width="{0}" height="{0}"><data encoding="csv">{1}</data></layer></map>)",
                       side, cells);
}

/// Scrolls round the middle of a map, at twice its size.
MakeDrawer map_scene(int32_t side) {
    return [side](test::MemoryAssets& assets) {
        const TemporaryFolder folder;
        const Bitmap tiles = art(128, 0);
        write_file(folder.path() / "tiles.png", encode_png(tiles));
        write_file(folder.path() / "map.tmx", bytes_of(map_text(side)));
        const Bytes pack = cook_alone(folder.path() / "map.tmx");
        const ByteView blob = formats::Pack::open(pack)->find(name_id("map.tmx"))->blob;
        fmt::print("  {0}x{0} tiles take {1:.2f} bytes each\n", side, static_cast<double>(blob.size()) / side / side);
        assets.cooked[name_id("map.tmx")] = {blob.begin(), blob.end()};
        Picture picture(tiles.width, tiles.height);
        std::ranges::transform(tiles.colors, picture.pixels.begin(), premultiplied);
        assets.images[name_id("tiles.png")] = assets.images.at(assets.add(picture));

        return [map = Assets(assets.api()).map("map.tmx")](Canvas& canvas, uint32_t frame) {
            const Vec2 sway = direction(static_cast<float>(frame) / 40) * 180;
            canvas.set_filter(Filter::nearest);
            canvas.translate({screen_width / 2.0f + floor(sway.x * 2), screen_height / 2.0f + floor(sway.y * 2)});
            canvas.scale(2);
            canvas.translate(-map.bounds().center());
            map.draw(canvas);
        };
    };
}

std::unique_ptr<Contender> soft_map(const char* name, int32_t side) {
    auto ours = std::make_unique<SoftPipit>(1, name);
    ours->draw = map_scene(side)(ours->assets);
    return ours;
}

/// Cooks some games of one size. Of each ten assets, one is a map, six are images and three are raw.
class Cooking : public Contender {
public:
    Cooking(std::string name, int games, int assets, int32_t map_side, bool afresh)
        : Contender(std::move(name)), afresh_(afresh) {
        while (std::ssize(folders_) < games) {
            const fs::path& folder = folders_.emplace_back().path();
            fs::create_directory(folder / "assets");
            write_file(folder / "game.toml", bytes_of("name = \"A\""));
            write_file(folder / "assets/tiles.png", encode_png(art(128, 0)));
            for (int i = 1; i < assets; ++i) {
                const fs::path stem = folder / "assets" / std::to_string(i);
                if (i % 10 == 1) {
                    write_file(stem.string() + ".tmx", bytes_of(map_text(map_side, scramble(i))));
                } else {
                    write_file(stem.string() + (i % 10 < 7 ? ".png" : ".bin"), encode_png(art(32, i)));
                }
            }
        }
        // A file that has only just been written is read again, in case it changes within one tick of its clock.
        if (!afresh) std::this_thread::sleep_for(std::chrono::milliseconds(2100));
    }

    void run(uint32_t /*frame*/) override {
        for (const TemporaryFolder& folder : folders_) {
            const Project project = load_project(folder.path());
            if (afresh_) fs::remove_all(project.work_folder());
            cook(project);
        }
    }

private:
    bool afresh_;
    std::deque<TemporaryFolder> folders_;
};

} // namespace

void add_map_benchmarks(std::vector<Benchmark>& benchmarks) {
    benchmarks.push_back({"map.soft", [] { return match_of(0, soft_map("4096x4096", 4096), soft_map("64x64", 64)); }});
    benchmarks.push_back(submit_benchmark("map.gles", [] {
        return match_of(0, gles_pipit("4096x4096", map_scene(4096), Until::submitted),
                        gles_pipit("64x64", map_scene(64), Until::submitted));
    }));
    const auto add_cooking = [&](const char* name, int assets, int32_t side, int small_assets, int32_t small_side,
                                 bool afresh) {
        benchmarks.push_back({name, [=] {
                                  return match_of(
                                      0, std::make_unique<Cooking>("whole", 1, assets, side, afresh),
                                      std::make_unique<Cooking>("four quarters", 4, small_assets, small_side, afresh));
                              }});
    };
    add_cooking("cook.unchanged", 1000, 32, 250, 32, false);
    add_cooking("cook.assets", 1000, 32, 250, 32, true);
    add_cooking("cook.map", 2, 2048, 2, 1024, true);
}

} // namespace pipit::bench
