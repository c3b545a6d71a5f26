#pragma once

// The engine's part in crash reports. It is abstract, so that a package without reports links none of it.

#include <memory>

#include "base/optional_parts.hpp"
#include "engine/replay/recorder.hpp"
#include "formats/report.hpp"

namespace pipit::engine {

class Reports : public Recorder::Listener {
public:
    using Phase = formats::Report::Phase;

    /// Tells `reports`, which may be null, that the game runs for as long as this lasts.
    class Running {
    public:
        Running(Reports* reports, Phase phase, uint64_t tick, const abi::InputFrame* input) : reports_(reports) {
            if (with_reports && reports_) reports_->enter(phase, tick, input);
        }
        Running(const Running&) = delete;
        ~Running() {
            if (with_reports && reports_) reports_->leave();
        }

    private:
        Reports* reports_;
    };

private:
    virtual void enter(Phase phase, uint64_t tick, const abi::InputFrame* input) = 0;
    virtual void leave() = 0;
};

/// Null unless the platform catches crashes. `game` must outlive it, and `folder` is as `abi::StorageJob::folder`.
/// A package without reports has another of these in base/optional_parts.cpp, which gives null.
extern "C" Reports* pipit_new_reports(abi::Module* host, const std::string& game, const std::string& folder,
                                      const Build& build);

} // namespace pipit::engine
