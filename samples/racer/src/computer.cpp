// The rivals. They have the same car and the same controls as a player.

#include "race.hpp"

namespace {

constexpr float car_gap = 2.9f; ///< Between the middles of two cars that are side by side.
constexpr float widest = Track::half_road - 1.3f;

/// Where across the road a car would like to be: on the line or a pad, unless another car is in the way.
float wanted_across(const Track& track, const Race& race, const Car& car, float line) {
    float across = line;
    for (const TrackPlace& pad : Track::pads) {
        const float ahead = pad.along + static_cast<float>(car.laps * Track::stations) - car.place.along;
        if (ahead > 0 && ahead < 24) across = pad.across;
    }
    for (const Car& other : race.cars) {
        const float gap = gap_between(track, car, other);
        const float closing = car.speed() - other.speed();
        const bool in_the_way = gap > -5.5f && gap < 7 + 1.3f * max(closing, 0.0f);
        if (&other == &car || !in_the_way) continue;
        bool on_right = car.place.across > other.place.across;
        // From behind, it can still choose the side that has room.
        if (gap > 5 && abs(other.place.across + (on_right ? car_gap : -car_gap)) > widest) on_right = !on_right;
        across = on_right ? max(across, other.place.across + car_gap) : min(across, other.place.across - car_gap);
    }
    return clamp(across, -widest, widest);
}

/// Rivals ease off far ahead of the best player, and try harder behind, so that the race stays close.
float effort(const Track& track, const Race& race, const Car& car) {
    float lead = 1e6f;
    for (const Car& other : race.cars) {
        if (other.player != Car::computer) lead = min(lead, (car.place.along - other.place.along) * track.spacing);
    }
    return car.skill * (lead == 1e6f ? 1 : 1 - clamp(lead / 1500, -0.05f, 0.1f));
}

} // namespace

Driving computer_driving(const Track& track, const Race& race, Car& car, float dt) {
    if (race.clock < 0) return {};
    const float speed = car.speed();
    const Station& aim = track[round_to_int(car.place.along + (7 + 0.3f * speed) / track.spacing)];
    const float lane = wanted_across(track, race, car, aim.line) - aim.line;
    car.lane += clamp(lane - car.lane, -5 * dt, 5 * dt);

    // It steers along the circle that leads to a point ahead.
    const Vec2 to_aim = on_map(aim.point(clamp(aim.line + car.lane, -widest, widest))) - car.position();
    const Vec2 going = normalized(car.velocity + car.forward() * (4 + speed / 2));
    const float turning = 2 * cross(going, to_aim) / dot(to_aim, to_aim) * max(speed, 15.0f);
    const float steer = clamp(1.35f * turning * max(speed, 15.0f) / 38, -1.0f, 1.0f);

    const float pace = min(track[round_to_int(car.place.along) + 1].pace, car.boost > 0 ? 70 : 51 + 7 * car.tow);
    const float limit = pace * effort(track, race, car);
    // It lifts on the straights, where brake lights would look odd, and brakes for corners.
    return {.steer = steer, .throttle = speed<limit, .brake = speed> limit + 1.5f && pace < 51};
}
