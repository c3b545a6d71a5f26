#include "platform/common/package_options.hpp"

#include <charconv>
#include <chrono>

#include <pipit/base/format.hpp>

namespace pipit::platform {

Result<PackageOptions> parse_package_options(const Package& package, std::span<char*> arguments) {
    PackageOptions options;
    RunPlan& plan = options.plan;
    plan.code_id = package.code_id;
    std::optional<uint64_t> seed;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const char* name = arguments[i];
        const std::string_view word = name;
        if (word == "--headless") {
            options.headless = true;
            continue;
        }
        if (word == "--help" || word == "--notices") {
            options.text = word == "--help" ? PackageOptions::usage : package.notices;
            continue;
        }
        std::string* text = word == "--renderer" ? &plan.renderer : word == "--screenshot" ? &plan.screenshot : nullptr;
        uint64_t* number = word == "--seed" ? &seed.emplace() : word == "--ticks" ? &plan.ticks.emplace() : nullptr;
        if (!text && !number) return Error{format("there is no option '%s'; --help lists them", name)};
        if (++i == arguments.size()) return Error{format("%s needs a value", name)};
        const std::string_view value = arguments[i];
        if (text) {
            *text = value;
            continue;
        }
        const auto [end, problem] = std::from_chars(value.data(), value.data() + value.size(), *number);
        if (problem != std::errc() || *end != 0)
            return Error{format("%s: '%s' is not a whole number", name, arguments[i])};
    }
    const auto now = static_cast<uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
    plan.seed = seed.value_or(options.headless ? 0 : now);
    return options;
}

} // namespace pipit::platform
