#include "compile/determinism.hpp"

#include <algorithm>
#include <set>

#include "support/failure.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

constexpr std::string_view use_maths = "use Pipit's own maths, such as pipit::sin and pipit::pow";
constexpr std::string_view use_random = "use ctx.random";
constexpr std::string_view use_ticks = "count ticks instead";

struct Finding {
    std::string function;
    std::string_view fix;
};

bool is_among(std::string_view name, std::string_view names) {
    const Names list = split(names);
    return std::find(list.begin(), list.end(), name) != list.end();
}

std::optional<Finding> judge(const std::string& symbol) {
    // IEEE 754 fixes the results of sqrt, floor, fmod and the like, but not of these.
    constexpr std::string_view maths =
        "sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 log log2 log10 "
        "log1p pow cbrt hypot erf erfc tgamma lgamma cabs carg cexp clog cpow csqrt";
    constexpr std::string_view random =
        "rand rand_r random drand48 lrand48 mrand48 arc4random arc4random_uniform getrandom getentropy";
    constexpr std::string_view clocks = "time clock clock_gettime gettimeofday timespec_get";

    const bool has_width_suffix = symbol.ends_with('f') || symbol.ends_with('l');
    if (is_among(symbol, maths) || (has_width_suffix && is_among(symbol.substr(0, symbol.size() - 1), maths)))
        return Finding{symbol, use_maths};
    if (is_among(symbol, random)) return Finding{symbol, use_random};
    if (is_among(symbol, clocks)) return Finding{symbol, use_ticks};

    // These parts of mangled names are the same in libstdc++ and libc++.
    if (symbol.find("13random_device") != symbol.npos) return Finding{"std::random_device", use_random};
    if (symbol.find("6chrono") != symbol.npos && symbol.ends_with("_clock3nowEv"))
        return Finding{"a std::chrono clock", use_ticks};
    return {};
}

} // namespace

std::vector<std::string> find_varying_calls(const std::vector<CompiledSource>& sources) {
    std::set<std::string> messages;
    for (const CompiledSource& source : sources) {
        for (const std::string& symbol : source.imports) {
            if (const std::optional<Finding> finding = judge(symbol))
                messages.insert(fmt::format("{}: it calls {}, whose result varies between machines or runs; {}",
                                            source.source.string(), finding->function, finding->fix));
        }
    }
    return {messages.begin(), messages.end()};
}

} // namespace pipit::tools
