#pragma once

#include <pipit/abi/engine.hpp>
#include <pipit/abi/probes.hpp>

#include "platform/common/simulated_services.hpp"

namespace pipit::platform {

/// Judges a script's expectations.
class Expectations {
public:
    /// `services` must outlive this.
    Expectations(std::span<const Step> script, SimulatedServices& services);

    /// Turns to a game that has just been launched.
    void watch(abi::Ref<abi::EngineApi> engine, abi::Ref<abi::ProbesApi> probes);
    /// Notes the sounds that have started. Call it after each tick.
    void listen();

    /// Why an expectation does not hold now; empty if it does.
    [[nodiscard]] std::string problem(const Step& step) const;
    /// Forgets what it has checked, so that the next needs another vibration, message or sound.
    void note_checked(const Step& step);

private:
    [[nodiscard]] std::string save_problem(const Step& step) const;
    [[nodiscard]] std::string value_problem(const Step& step) const;
    [[nodiscard]] std::string sound_problem(const Step& step) const;
    [[nodiscard]] std::string text_problem(const Step& step) const;

    SimulatedServices& services_;
    abi::Ref<abi::EngineApi> engine_;
    abi::Ref<abi::ProbesApi> probes_;
    bool listening_;
    std::vector<abi::VoiceProbe> voices_; ///< As the last tick left them.
    std::vector<uint32_t> started_;       ///< The sounds that have started since they were last checked.
};

} // namespace pipit::platform
