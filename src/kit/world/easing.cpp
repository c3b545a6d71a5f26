// Each family has one curve, which eases in. Easing out is that curve turned half a turn, and in-and-out is a half of
// each. Every step is a loop over a block, so the polynomial ones are vectorised.

#include "kit/world/easing.hpp"

#include <pipit/base/math.hpp>

namespace pipit {
namespace {

enum class Family { quad, cubic, quart, quint, sine, expo, circ, back, elastic, bounce };

float doubling(float t) { return t <= 0 ? 0 : t >= 1 ? 1 : exp((t - 1) * 6.9314718f); }

/// Four parabolas, each as wide as the ball's flight and a quarter as high as the one before.
float bouncing(float t) {
    const float x = (1 - t) * 2.75f;
    const float middle = x < 1 ? 0 : x < 2 ? 1.5f : x < 2.5f ? 2.25f : 2.625f;
    const float height = x < 1 ? 1 : x < 2 ? 0.25f : x < 2.5f ? 0.0625f : 0.015625f;
    return height - (x - middle) * (x - middle);
}

float slow_curve(Family family, float t, bool halved) {
    switch (family) {
        case Family::sine: return 1 - cos(t * (pi / 2));
        case Family::expo: return doubling(t);
        case Family::circ: return 1 - sqrt(1 - t * t);
        case Family::elastic: return doubling(t) * cos((t - 1) * (tau / (halved ? 0.45f : 0.3f)));
        default: return bouncing(t);
    }
}

[[gnu::always_inline]] inline void apply(float* values, uint32_t count, auto curve) {
    for (uint32_t i = 0; i < count; ++i) values[i] = curve(values[i]);
}

/// Penner gives back and elastic other constants when they are `halved`, for the same overshoot.
void ease_in(Family family, float* values, uint32_t count, bool halved) {
    if (family == Family::quad) return apply(values, count, [](float t) { return t * t; });
    if (family == Family::quart || family == Family::quint) {
        const bool fifth = family == Family::quint;
        return apply(values, count, [fifth](float t) { return t * t * (t * t) * (fifth ? t : 1); });
    }
    if (family == Family::cubic || family == Family::back) {
        const float pull = family == Family::cubic ? 0 : halved ? 2.5949095f : 1.70158f;
        return apply(values, count, [pull](float t) { return t * t * (t + pull * (t - 1)); });
    }
    apply(values, count, [=](float t) { return slow_curve(family, t, halved); });
}

} // namespace

void kit::ease_all(Ease curve, float* values, uint32_t count) {
    if (curve == Ease::linear || curve > Ease::in_out_bounce) return;
    const int number = static_cast<int>(curve) - 1;
    const auto family = static_cast<Family>(number / 3);
    if (number % 3 == 0) return ease_in(family, values, count, false);
    if (number % 3 == 1) {
        apply(values, count, [](float t) { return 1 - t; });
        ease_in(family, values, count, false);
        return apply(values, count, [](float t) { return 1 - t; });
    }
    float halves[ease_block];
    for (uint32_t i = 0; i < count; ++i) halves[i] = 2 * min(values[i], 1 - values[i]);
    ease_in(family, halves, count, true);
    for (uint32_t i = 0; i < count; ++i) values[i] = values[i] < 0.5f ? halves[i] / 2 : 1 - halves[i] / 2;
}

float ease(Ease curve, float t) {
    t = clamp(t, 0.0f, 1.0f);
    kit::ease_all(curve, &t, 1);
    return t;
}

} // namespace pipit
