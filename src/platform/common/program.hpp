#pragma once

#include "platform/common/run.hpp"

namespace pipit::platform {

/// A `Log::Sink`.
void log_to_stderr(void* self, LogLevel level, const char* line);

/// The body of a desk's `main`, which plan.hpp describes. Unless the run is headless, `play` takes it to its end, and
/// gives nothing if it could not start.
[[nodiscard]] int run_program(std::span<char*> arguments, Run::Setup setup, std::optional<Outcome> (*play)(Run&));

} // namespace pipit::platform
