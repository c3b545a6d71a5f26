#include "platform/common/program.hpp"

namespace pipit::platform {
namespace {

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
} // namespace pipit::platform

[[gnu::weak]] void pipit_read_plan(const char* path, pipit::Result<pipit::platform::RunPlan>* out) {
    *out = pipit::platform::read_plan(path);
}
