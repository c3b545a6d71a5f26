#include "platform/common/run_loading.hpp"

#include "platform/common/listed_folder.hpp"
#include "platform/common/run.hpp"

namespace pipit::platform {
namespace {

class PlannedLoading final : public RunLoading {
public:
    PlannedLoading(Run& run, bool headless, PlayerFolder* real, Cache* cache)
        : repeats_(headless || !run.plan().script.empty() || !run.plan().replay.empty()),
          listed_(run.plan().trees, run.log()),
          folder_(real ? *real : listed_),
          helper_(repeats_ ? abi::Pace::ticks : abi::Pace::thread, repeats_ ? nullptr : cache) {
        const RunPlan& plan = run.plan();
        helper_.hides_dxt = plan.device && !plan.device->dxt;
        if (repeats_ || !plan.player_folder.empty()) folder_.stand_in(plan.player_folder);
        // So that the game's `start` sees it, as it would one that was chosen in an earlier run.
        for (const Step& step : plan.script) {
            if (step.kind == StepKind::folder && step.tick == 0 && !step.path.empty()) folder_.choose(step.path);
        }
        run.offer(folder_.api());
        run.offer(helper_.api());
    }

    void play(const Step& step) override {
        if (step.tick > 0 || step.path.empty()) folder_.choose(step.path);
    }
    void drop(const char* path) override {
        if (!repeats_) folder_.choose(path);
    }

private:
    bool repeats_;
    ListedFolder listed_;
    PlayerFolder& folder_;
    LoadingHelper helper_;
};

} // namespace
} // namespace pipit::platform

using namespace pipit::platform;

[[gnu::weak]] RunLoading* pipit_new_run_loading(Run* run, bool headless, PlayerFolder* folder, Cache* cache) {
    return new PlannedLoading(*run, headless, folder, cache);
}
