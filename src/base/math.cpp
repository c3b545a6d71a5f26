// Each function works in double precision, with adds, multiplies, divides and square roots only. IEEE 754 defines
// those exactly, and the series are long enough that the last step, rounding to float, is the only error left.

#include <pipit/base/math.hpp>

#include <bit>
#include <limits>

namespace pipit {
namespace {

constexpr double half_pi = 1.57079632679489661923;
constexpr double ln2 = 0.69314718055994530942;
constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// The nearest integer, for values below 2^51: the sum has no room for a fraction.
double nearest(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

struct Wave {
    double sin;
    double cos;
};

Wave wave(float radians) {
    // Past 2^24 a float cannot tell the parts of a turn apart, so an exact remainder keeps the result in range.
    const double angle = abs(radians) < 0x1p24f ? double{radians} : __builtin_fmod(radians, 4 * half_pi);
    const double quarters = nearest(angle * (1 / half_pi));
    const bool right_angle = abs(quarters) <= 4 && radians == static_cast<float>(quarters) * (pi / 2);
    const double x = right_angle ? 0 : angle - quarters * half_pi;
    const double x2 = x * x;
    const double s =
        x + x * x2 * (-1. / 6 + x2 * (1. / 120 + x2 * (-1. / 5040 + x2 * (1. / 362880 + x2 * (-1. / 39916800)))));
    const double c = 1 + x2 * (-1. / 2 + x2 * (1. / 24 + x2 * (-1. / 720 + x2 * (1. / 40320 + x2 * (-1. / 3628800)))));
    const double cycle[] = {s, c, -s, -c, s};
    const int quarter = static_cast<int>(quarters) & 3;
    return {cycle[quarter], cycle[quarter + 1]};
}

/// 1 + x/3 + x^2/5 + ..., the series of both atan and atanh.
double odd_series(double x) {
    double sum = 0;
    for (int n = 23; n >= 1; n -= 2) sum = sum * x + 1.0 / n;
    return sum;
}

double angle_to(double y, double x) {
    const double across = abs(x);
    const double up = abs(y);
    double slope = across == up ? (up == 0 ? 0 : 1) : min(across, up) / max(across, up);
    double angle = 0;
    if (slope > 0.41421356237) { // Turning back by an eighth keeps the series short.
        slope = (slope - 1) / (slope + 1);
        angle = half_pi / 2;
    }
    angle += slope * odd_series(-slope * slope);
    if (up > across) angle = half_pi - angle;
    if (x < 0) angle = 2 * half_pi - angle;
    return y < 0 ? -angle : angle;
}

float exponential(double x) {
    if (__builtin_isnan(x)) return nan;
    if (x > 89) return infinity;
    if (x < -104) return 0;
    const double doublings = nearest(x * (1 / ln2));
    const double rest = x - doublings * ln2;
    double sum = 1;
    for (int n = 11; n >= 1; --n) sum = 1 + sum * rest * (1.0 / n);
    return static_cast<float>(sum * std::bit_cast<double>(static_cast<uint64_t>(doublings + 1023) << 52));
}

double logarithm(float x) {
    if (x == 0) return -double{infinity};
    if (!(x > 0) || x == infinity) return x < 0 ? nan : x;
    // x = mantissa * 2^exponent, with the mantissa between 0.707 and 1.414.
    const auto bits = std::bit_cast<int64_t>(double{x});
    const int64_t exponent = (bits - std::bit_cast<int64_t>(0.70710678118654752440)) >> 52;
    const auto mantissa = std::bit_cast<double>(bits - exponent * (int64_t{1} << 52));
    const double z = (mantissa - 1) / (mantissa + 1);
    return static_cast<double>(exponent) * ln2 + 2 * z * odd_series(z * z);
}

/// The other side of a right triangle whose hypotenuse is 1.
double other_side(double x) { return __builtin_sqrt((1 - x) * (1 + x)); }

} // namespace

SinCos sin_cos(float radians) {
    if (!is_finite(radians)) return {nan, nan};
    const Wave w = wave(radians);
    return {static_cast<float>(w.sin), static_cast<float>(w.cos)};
}

float tan(float radians) {
    if (!is_finite(radians)) return nan;
    const Wave w = wave(radians);
    return static_cast<float>(w.sin / w.cos);
}

float asin(float x) { return abs(x) <= 1 ? static_cast<float>(angle_to(x, other_side(x))) : nan; }

float acos(float x) { return abs(x) <= 1 ? static_cast<float>(angle_to(other_side(x), x)) : nan; }

float atan2(float y, float x) {
    return __builtin_isnan(x) || __builtin_isnan(y) ? nan : static_cast<float>(angle_to(y, x));
}

float exp(float x) { return exponential(x); }

float log(float x) { return static_cast<float>(logarithm(x)); }

float pow(float base, float exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (!(base < 0)) return exponential(exponent * logarithm(base));
    if (floor(exponent) != exponent) return nan;
    const float size = pow(-base, exponent);
    return floor(exponent / 2) != exponent / 2 ? -size : size;
}

} // namespace pipit
