#include <gmock/gmock.h>

#include "race.hpp"

namespace {

constexpr float tick_time = 1.0f / 60;

const Track& track() {
    static const Track made;
    return made;
}

/// Runs a race until every car has finished, or for at most `seconds`. `player` drives the first car, if it is a
/// player's.
void run(Race& race, float seconds, auto player, auto each_tick) {
    const auto finished = [](const Car& car) { return car.finished(); };
    while (race.clock < seconds && !std::ranges::all_of(race.cars, finished)) {
        Driving drivers[Race::car_count];
        for (int32_t i = 0; Car & car : race.cars)
            drivers[i++] = car.player == Car::computer ? computer_driving(track(), race, car, tick_time) : player(car);
        race.tick(track(), drivers, tick_time);
        each_tick();
    }
}

TEST(Race, RivalsFinishCleanlyAndPassEachOther) {
    Race race;
    race.line_up(track(), 0, 0.94f);
    race.cars[0].skill = 1.03f; // It starts last.
    int ticks_at_barrier = 0;
    int ticks_in_air = 0;
    run(
        race, 130, [](const Car&) { return Driving{}; },
        [&] {
            for (const Car& car : race.cars)
                ticks_at_barrier += abs(car.place.across) > 7.45f, ticks_in_air += car.flying();
        });
    EXPECT_LT(ticks_at_barrier, 60);
    EXPECT_GT(ticks_in_air, 300) << "the crest is a jump";
    EXPECT_LE(race.cars[0].rank, 1);
    for (const Car& car : race.cars) {
        EXPECT_TRUE(car.finished());
        EXPECT_NEAR(car.best_lap, 36, 3);
        for (const Car& other : race.cars) EXPECT_EQ(car.rank < other.rank, car.lap_start < other.lap_start);
    }
}

TEST(Race, NoDrivingLeavesTheTrackOrCountsAFalseLap) {
    Race race;
    race.line_up(track(), 1, 1);
    Random random(1);
    Driving held;
    const Car& car = race.cars[0];
    float travelled = 0;
    const auto flail = [&](const Car&) {
        if (random.chance(0.02f))
            held = {.steer = static_cast<float>(random.integer(-1, 1)), .brake = random.chance(0.3f)};
        return held;
    };
    run(race, 60, flail, [&] {
        travelled += distance(car.before.at, car.body.at);
        ASSERT_LT(distance(car.body.at, track()[round_to_int(car.place.along)].center), Track::half_width + 1);
        ASSERT_LE(car.place.along * track().spacing, 1.2f * travelled);
    });
    EXPECT_GT(travelled, 200);
}

} // namespace
