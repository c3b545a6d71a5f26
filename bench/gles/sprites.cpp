#include "gles/contenders.hpp"

namespace pipit::bench {
namespace {

Match match_of(SpriteScene description, Until until, bool against_peers) {
    const auto scene = std::make_shared<const SpriteScene>(std::move(description));
    Match match;
    match.contenders.push_back(gles_pipit("Pipit", scene, until));
    // A GPU's work is not the process's CPU time, but llvmpipe's is.
    match.wall_clock = until == Until::finished && !on_llvmpipe();
    if (against_peers) {
        match.contenders.push_back(sdl_renderer_peer(scene, until));
        match.contenders.push_back(sfml_peer(scene, until));
    } else {
        match.contenders.push_back(gles_pipit("no opaque pass", scene, until, {.opaque_pass = false}));
    }
    return match;
}

Match submit_match(uint32_t images) {
    SpriteScene scene = crowd_scene(100'000, 32, images);
    // A game has one array of objects. Sixteen would not fit the cache, and every contender would wait on reading them.
    scene.frames.resize(2);
    return match_of(std::move(scene), Until::submitted, true);
}

/// Runs on the user's display if there is one, where a GPU may be.
std::vector<std::string> with_display(std::initializer_list<std::string> command) {
    std::vector<std::string> all{"env", "SDL_VIDEODRIVER=x11", "GALLIUM_THREAD=0", "LP_NUM_THREADS=0"};
    if (!std::getenv("DISPLAY")) all.insert(all.end(), {"xvfb-run", "-a", "-s", "-screen 0 1280x720x24"});
    all.insert(all.end(), command);
    return all;
}

} // namespace

Benchmark submit_benchmark(const char* name, std::function<Match()> set_up) {
    // That driver has no picture to check, so the check runs on llvmpipe.
    const auto mesa = with_display({"env", "LIBGL_ALWAYS_SOFTWARE=1", "__GLX_VENDOR_LIBRARY_NAME=mesa"});
    auto idle = mesa;
    idle.emplace_back("GALLIUM_NOOP=1");
    return {name, std::move(set_up), idle, mesa};
}

void add_gles_benchmarks(std::vector<Benchmark>& benchmarks) {
    const auto add_submit = [&](const char* name, uint32_t images) {
        benchmarks.push_back(submit_benchmark(name, [images] { return submit_match(images); }));
    };
    const auto add_fill = [&](const char* name, uint32_t count, int32_t side, bool against_peers) {
        benchmarks.push_back({name, [=] { return match_of(crowd_scene(count, side), Until::finished, against_peers); },
                              with_display({}), with_display({})});
    };
    add_submit("gles.sprites", 1);
    add_submit("gles.mixed", 8);
    add_fill("gles.fill", 2'000, 128, true);
    add_fill("gles.opaque_dense", 2'000, 128, false);
    add_fill("gles.opaque_crowd", 10'000, 32, false);
    add_fill("gles.opaque_medium", 300, 128, false);
    add_fill("gles.opaque_sparse", 1'000, 32, false);
}

} // namespace pipit::bench
