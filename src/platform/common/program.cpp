#include "platform/common/program.hpp"

namespace pipit::platform {
namespace {

void log_to_stderr(void* /*self*/, LogLevel level, const char* line) {
    const char* prefix = level == LogLevel::error ? "error: " : level == LogLevel::warning ? "warning: " : "";
    std::fprintf(stderr, "%s%s\n", prefix, line);
}

Result<RunPlan> read_plan(const std::string& path) {
    const Result<Buffer<std::byte>> bytes = read_file(path);
    if (!bytes) return bytes.error();
    RunPlan plan;
    Archive archive{std::span<const std::byte>(*bytes)};
    archive.parts(plan);
    if (!archive.finished()) return Error{path + ": not a plan from this version of `pipit`; build both again"};
    return plan;
}

} // namespace

int run_program(std::span<char*> arguments, Run::Setup setup, std::optional<Outcome> (*play)(Run&)) {
    setup.log = Log(&log_to_stderr, nullptr);
    if (arguments.size() != 3 || std::string_view(arguments[1]) != "--plan") {
        setup.log.error("this program takes only `--plan FILE`; start a game with `pipit run`");
        return 2;
    }
    Result<RunPlan> plan = read_plan(arguments[2]);
    if (!plan) {
        setup.log.error("%s", plan.error().message.c_str());
        return 1;
    }
    const std::unique_ptr<Run> run = Run::open(std::move(*plan), setup);
    const std::optional<Outcome> outcome = run ? play(*run) : std::nullopt;
    if (!outcome) return 1;
    std::puts(outcome->line.c_str());
    return outcome->failed ? 1 : 0;
}

} // namespace pipit::platform
