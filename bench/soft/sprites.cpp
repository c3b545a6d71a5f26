#include "soft/ours.hpp"

namespace pipit::bench {
namespace {

Match against_peers(std::unique_ptr<SoftPipit> ours, const SharedScene& scene) {
    // SDL puts a turned or filtered sprite on whole pixels, which moves every edge a little.
    const bool exact = scene->filter == Filter::nearest && std::ranges::none_of(scene->frames[0], &Instance::angle);
    return match_of(exact ? 2 : 8, std::move(ours), sdl_surface_peer(scene), pixman_peer(scene), llvmpipe_peer(scene));
}

Match sprite_match(SpriteScene description) {
    if (description.images.empty()) return {};
    const auto scene = std::make_shared<const SpriteScene>(std::move(description));
    auto ours = std::make_unique<SoftPipit>();
    ours->draw = sprite_drawer(scene, ours->assets);
    return against_peers(std::move(ours), scene);
}

Match tile_match(bool enlarged_for_peers) {
    const TileScene scene;
    auto ours = std::make_unique<SoftPipit>();
    const Tileset tileset{{ours->assets.add(scene.sheet)}, {TileScene::tile_side, TileScene::tile_side}};
    ours->draw = [scene, tileset](Canvas& canvas, uint32_t frame) {
        canvas.set_filter(Filter::nearest);
        canvas.scale(TileScene::zoom);
        for (uint32_t layer = 0; layer < 3; ++layer) {
            const Vec2 corner = TileScene::corner(frame, layer) / TileScene::zoom;
            canvas.tiles(tileset, {scene.layers[layer], TileScene::columns, corner});
        }
    };
    return against_peers(std::move(ours), std::make_shared<const SpriteScene>(scene.as_sprites(enlarged_for_peers)));
}

Match turned_565_match() {
    const auto scene = std::make_shared<const SpriteScene>(crowd_scene(10'000, 32));
    auto ours = std::make_unique<SoftPipit>();
    ours->draw = sprite_drawer(scene, ours->assets);
    ours->use_turned_565();
    // We dither, and pixman rounds down.
    return match_of(4, std::move(ours), pixman_turned_565_peer(*scene));
}

/// Two threads against one.
Match thread_match(SpriteScene description) {
    const auto scene = std::make_shared<const SpriteScene>(std::move(description));
    Match match{.wall_clock = true, .tolerance = 0};
    for (const uint32_t threads : {2, 1}) {
        auto ours = std::make_unique<SoftPipit>(threads, threads == 1 ? "one thread" : "Pipit");
        ours->draw = sprite_drawer(scene, ours->assets);
        match.contenders.push_back(std::move(ours));
    }
    return match;
}

} // namespace

void add_sprite_benchmarks(std::vector<Benchmark>& benchmarks) {
    benchmarks.insert(benchmarks.end(),
                      {{"soft.crowd", [] { return sprite_match(crowd_scene(10'000, 32)); }},
                       {"soft.sparse", [] { return sprite_match(crowd_scene(1'000, 32)); }},
                       {"soft.spin", [] { return sprite_match(spin_scene(2'000, Filter::nearest)); }},
                       {"soft.smooth", [] { return sprite_match(spin_scene(2'000, Filter::bilinear)); }},
                       {"soft.smooth_sparse", [] { return sprite_match(spin_scene(200, Filter::bilinear)); }},
                       {"soft.tiles", [] { return tile_match(false); }},
                       {"soft.tiles_prescaled", [] { return tile_match(true); }},
                       {"soft.particles", [] { return sprite_match(particle_scene(20'000)); }},
                       {"soft.real_art", [] { return sprite_match(real_art_scene(2'000)); }},
                       {"soft.zoom", [] { return sprite_match(zoom_scene(300)); }},
                       {"soft.turned_565", turned_565_match},
                       {"soft.threads_crowd", [] { return thread_match(crowd_scene(10'000, 32)); }},
                       {"soft.threads_smooth", [] { return thread_match(spin_scene(2'000, Filter::bilinear)); }}});
}

} // namespace pipit::bench
