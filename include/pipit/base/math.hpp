#pragma once

// Maths that gives the same bits on every CPU. The C library's sin, pow and so on do not, so games use these.

#include <cstdint>

namespace pipit {

inline constexpr float pi = 3.14159265358979323846f;
inline constexpr float tau = 2 * pi;

struct SinCos {
    float sin = 0;
    float cos = 1;
};

/// Both at once. Multiples of `pi / 2` within a turn give exact zeros and ones.
[[nodiscard]] SinCos sin_cos(float radians);
/// Of an angle in radians. NaN unless that is finite.
[[nodiscard]] inline float sin(float radians) { return sin_cos(radians).sin; }
/// Of an angle in radians. NaN unless that is finite.
[[nodiscard]] inline float cos(float radians) { return sin_cos(radians).cos; }
/// Of an angle in radians. Infinite at a right angle.
[[nodiscard]] float tan(float radians);
/// From `-pi / 2` to `pi / 2`. NaN unless `x` is from -1 to 1.
[[nodiscard]] float asin(float x);
/// From 0 to `pi`. NaN unless `x` is from -1 to 1.
[[nodiscard]] float acos(float x);
/// The angle of the point (x, y), from `-pi` to `pi`. That of the origin is 0.
[[nodiscard]] float atan2(float y, float x);
/// From `-pi / 2` to `pi / 2`.
[[nodiscard]] inline float atan(float x) { return atan2(x, 1); }
/// e to the power of `x`. It is infinite from about 89 on.
[[nodiscard]] float exp(float x);
/// The natural logarithm.
[[nodiscard]] float log(float x);
/// A negative `base` gives NaN unless `exponent` is whole. Anything to the power of 0 is 1.
[[nodiscard]] float pow(float base, float exponent);

// IEEE 754 defines these exactly, so the CPU's own are safe.
[[nodiscard]] inline float sqrt(float x) { return __builtin_sqrtf(x); }
[[nodiscard]] inline float floor(float x) { return __builtin_floorf(x); }
[[nodiscard]] inline float ceil(float x) { return __builtin_ceilf(x); }

template <class T>
[[nodiscard]] constexpr T abs(T x) {
    return x < 0 ? -x : x;
}
/// Both have one type, and it gives a copy. If either is NaN, it gives `a`.
template <class T>
[[nodiscard]] constexpr T min(T a, T b) {
    return b < a ? b : a;
}
/// Both have one type, and it gives a copy. If either is NaN, it gives `a`.
template <class T>
[[nodiscard]] constexpr T max(T a, T b) {
    return a < b ? b : a;
}
/// `x` held between `low` and `high`. NaN gives `low`.
template <class T>
[[nodiscard]] constexpr T clamp(T x, T low, T high) {
    return min(max(low, x), high);
}
/// `a` at 0, `b` at 1.
template <class T>
[[nodiscard]] constexpr T lerp(T a, T b, float t) {
    return a + (b - a) * t;
}
[[nodiscard]] constexpr float radians(float degrees) { return degrees * (pi / 180); }
/// False for NaN and both infinities.
[[nodiscard]] constexpr bool is_finite(float x) { return __builtin_isfinite(x); }

/// Drops the fraction. Unlike a cast, it is defined for every value: it saturates, and NaN gives 0.
[[nodiscard]] constexpr int32_t to_int(float x) {
    constexpr float limit = 2147483648.0f;
    if (x > -limit && x < limit) return static_cast<int32_t>(x);
    return x > 0 ? INT32_MAX : x < 0 ? INT32_MIN : 0;
}
/// Rounds down, so -0.5 gives -1. It saturates as `to_int` does.
[[nodiscard]] inline int32_t floor_to_int(float x) { return to_int(floor(x)); }
/// Rounds up. It saturates as `to_int` does.
[[nodiscard]] inline int32_t ceil_to_int(float x) { return to_int(ceil(x)); }
/// The nearest integer; halves go up.
[[nodiscard]] inline int32_t round_to_int(float x) {
    const float whole = floor(x); // adding a half first would round twice
    return to_int(whole + static_cast<float>(x - whole >= 0.5f));
}

} // namespace pipit
