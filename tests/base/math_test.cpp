#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <vector>

#include <pipit/base/math.hpp>
#include <pipit/base/random.hpp>

namespace pipit {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr int samples = 20'000;

/// How many floats lie between `ours` and the true value.
double ulps(float ours, double exact) {
    const float size = std::abs(static_cast<float>(exact));
    return std::abs(ours - exact) / (std::nextafter(size, infinity) - size);
}

double worst_error(float (*ours)(float), double (*exact)(double), float low, float high) {
    Random random(1);
    double worst = 0;
    for (int i = 0; i < samples; ++i) {
        const float x = random.real(low, high);
        const double error = ulps(ours(x), exact(x));
        if (!(error <= worst)) worst = error;
    }
    return worst;
}

TEST(Math, IsWithinAnUlpOfTheCLibrary) {
    for (const float range : {1e-3f, 7.0f, 1e4f}) {
        EXPECT_LE(worst_error(sin, std::sin, -range, range), 1) << range;
        EXPECT_LE(worst_error(cos, std::cos, -range, range), 1) << range;
        EXPECT_LE(worst_error(tan, std::tan, -range, range), 1) << range;
        EXPECT_LE(worst_error(atan, std::atan, -range, range), 1) << range;
    }
    EXPECT_LE(worst_error(asin, std::asin, -1, 1), 1);
    EXPECT_LE(worst_error(acos, std::acos, -1, 1), 1);
    EXPECT_LE(worst_error(exp, std::exp, -100, 88), 1);
    for (const float range : {1e-38f, 2.0f, 1e38f}) EXPECT_LE(worst_error(log, std::log, range / 1000, range), 1);

    Random random(2);
    for (int i = 0; i < samples; ++i) {
        const float x = random.real(-20, 20);
        const float y = random.real(-8, 8);
        ASSERT_LE(ulps(atan2(y, x), std::atan2(double{y}, double{x})), 1) << x << ", " << y;
        ASSERT_LE(ulps(pow(abs(x), y), std::pow(double{abs(x)}, double{y})), 1) << x << ", " << y;
    }
}

TEST(Math, GivesTheSameBitsOnEveryCpu) {
    Random random(3);
    std::vector<float> results;
    for (int i = 0; i < samples; ++i) {
        const float x = random.real(-50, 50);
        const float y = random.real(-1, 1);
        results.insert(results.end(), {sin(x), cos(x * 1e7f), tan(x), asin(y), acos(y), atan2(y, x), exp(x),
                                       log(abs(x)), pow(abs(x), 9 * y), sqrt(abs(x))});
    }
    EXPECT_EQ(hash_bytes(std::as_bytes(std::span(results))), 0xf2db742d70cab673);
}

TEST(Math, RightAnglesAreExact) {
    EXPECT_EQ(sin(pi), 0);
    EXPECT_EQ(cos(pi / 2), 0);
    EXPECT_EQ(sin(-pi / 2), -1);
    EXPECT_EQ(cos(tau), 1);
    EXPECT_EQ(cos(radians(270)), 0);
}

TEST(Math, EdgesOfDomains) {
    for (const float result : {sin(infinity), asin(2), log(-1), pow(-2, 0.5f), exp(not_a_number)}) {
        EXPECT_TRUE(std::isnan(result));
    }
    EXPECT_LE(abs(sin(3e38f)), 1);
    EXPECT_EQ(atan2(0, 0), 0);
    EXPECT_EQ(atan2(0, -1), pi);
    EXPECT_EQ(atan(infinity), pi / 2);
    EXPECT_EQ(log(0), -infinity);
    EXPECT_EQ(exp(88.9f), infinity);
    EXPECT_EQ(exp(-infinity), 0);
    EXPECT_EQ(pow(-2, 3), -8);
    EXPECT_EQ(pow(0, 2), 0);
    EXPECT_EQ(pow(0, 0), 1);
    EXPECT_EQ(pow(10, 7), 1e7f);
}

TEST(Math, ConversionsSaturate) {
    EXPECT_EQ(to_int(-1.9f), -1);
    EXPECT_EQ(to_int(3e9f), INT32_MAX);
    EXPECT_EQ(to_int(-infinity), INT32_MIN);
    EXPECT_EQ(to_int(not_a_number), 0);
    EXPECT_EQ(floor_to_int(-0.5f), -1);
    EXPECT_EQ(clamp(not_a_number, 1.0f, 2.0f), 1);
}

TEST(Math, RoundingIsToTheNearestWithHalvesUp) {
    EXPECT_EQ(round_to_int(2.5f), 3);
    EXPECT_EQ(round_to_int(-2.5f), -2);
    EXPECT_EQ(round_to_int(std::nextafter(0.5f, 0.0f)), 0);
    EXPECT_EQ(round_to_int(8388609.0f), 8388609);
    EXPECT_EQ(round_to_int(infinity), INT32_MAX);
}

} // namespace
} // namespace pipit
