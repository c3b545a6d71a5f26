#pragma once

// What the CPU can run, for code that compiles its kernels once for each instruction set. Only x86 has a choice.

#ifdef __x86_64__
namespace pipit {

/// With all else that Highway's AVX2 target uses.
[[nodiscard]] inline bool cpu_has_avx2() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("fma");
}

[[nodiscard]] inline bool cpu_has_avx512() {
    return cpu_has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
}

} // namespace pipit
#endif
