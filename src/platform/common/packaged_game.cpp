#include "platform/common/packaged_game.hpp"

#include "platform/common/package_options.hpp"
#include "platform/common/program.hpp"

namespace pipit::platform {

PackagedGame::PackagedGame(const RunPlan& plan, Disk& disk, Log log)
    : Session(pipit_package.launch(plan.seed), log), plan_(plan), storage_(disk, true) {
    launch_.renderer = launch_of(plan).renderer;
    offer(executor_.api());
    offer(storage_.api());
}

bool PackagedGame::over() const {
    const abi::EngineStatus now = status();
    return now.over || now.ticks >= plan_.ticks.value_or(UINT64_MAX);
}

bool PackagedGame::finish() {
    Session::finish();
    if (!plan_.screenshot.empty()) {
        Picture picture;
        engine().call(&abi::EngineApi::capture, &picture.fit(status().screen));
        if (const Result<> saved = picture.save_png(plan_.screenshot); !saved) {
            log().error("%s", saved.error().message.c_str());
            return false;
        }
    }
    return !status().failed;
}

int run_package(std::span<char*> arguments, Disk& disk, Log log, bool (*play)(PackagedGame&)) {
    const Result<PackageOptions> options = parse_package_options(pipit_package, arguments.subspan(1));
    if (!options || options->text || options->headless)
        return run_program(arguments, {&pipit_host_create, &pipit_host_release}, nullptr);
    PackagedGame game(options->plan, disk, log);
    return play(game) ? 0 : 1;
}

} // namespace pipit::platform
