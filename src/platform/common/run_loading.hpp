#pragma once

#include "platform/common/loading_helper.hpp"
#include "platform/common/plan.hpp"
#include "platform/common/player_folder.hpp"

namespace pipit::platform {

class Run;

/// A run's loading and its player's folder. Headless, scripted or replayed, they repeat from run to run, and leave the
/// player's own choice and cache alone.
class RunLoading {
public:
    virtual ~RunLoading() = default;

    /// Plays a `StepKind::folder`.
    virtual void play(const Step& step) = 0;
    /// Takes a folder that the player has dropped on the window, unless the run must repeat.
    virtual void drop(const char* path) = 0;
};

} // namespace pipit::platform

/// Offers `run` its interfaces. `folder` and `cache` may be null. A package whose game loads nothing has another of
/// these in base/optional_parts.cpp, which gives null, so that none of this is linked.
extern "C" pipit::platform::RunLoading* pipit_new_run_loading(pipit::platform::Run* run, bool headless,
                                                              pipit::platform::PlayerFolder* folder,
                                                              pipit::platform::Cache* cache);
