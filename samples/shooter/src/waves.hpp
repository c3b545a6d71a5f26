#pragma once

#include <cstdint>

enum class Foe : uint8_t { none, drone, wasp, diver, mine, rock, queen, boss };
/// The way that drones and wasps fly. The others have ways of their own.
enum class Route : uint8_t { swoop, snake, loop, cross, dip };

struct Squad {
    Foe foe = Foe::none;
    int32_t count = 0;
    Route route = Route::swoop;
};

struct Wave {
    Squad squads[3];
};

// clang-format off
inline constexpr Wave waves[] = {
    {{{Foe::drone, 6, Route::swoop}}},
    {{{Foe::drone, 6, Route::snake}, {Foe::drone, 6, Route::snake}}},
    {{{Foe::wasp, 4, Route::dip}, {Foe::drone, 6, Route::loop}}},
    {{{Foe::rock, 7}}},
    {{{Foe::diver, 5}, {Foe::drone, 8, Route::cross}}},
    {{{Foe::queen, 1}, {Foe::drone, 6, Route::swoop}}},
    {{{Foe::mine, 5}, {Foe::wasp, 4, Route::snake}}},
    {{{Foe::wasp, 5, Route::loop}, {Foe::wasp, 5, Route::loop}}},
    {{{Foe::rock, 6}, {Foe::diver, 6}}},
    {{{Foe::boss, 1}}},
    {{{Foe::drone, 10, Route::cross}, {Foe::drone, 10, Route::cross}}},
    {{{Foe::queen, 2}, {Foe::diver, 4}}},
    {{{Foe::wasp, 6, Route::swoop}, {Foe::wasp, 6, Route::swoop}, {Foe::mine, 3}}},
    {{{Foe::rock, 12}}},
    {{{Foe::mine, 8}, {Foe::drone, 10, Route::loop}}},
    {{{Foe::diver, 10}, {Foe::wasp, 5, Route::dip}}},
    {{{Foe::drone, 10, Route::snake}, {Foe::drone, 10, Route::snake}, {Foe::queen, 1}}},
    {{{Foe::wasp, 8, Route::cross}, {Foe::rock, 7}}},
    {{{Foe::queen, 2}, {Foe::mine, 6}, {Foe::diver, 5}}},
    {{{Foe::boss, 1}, {Foe::diver, 6}}},
    {{{Foe::drone, 14, Route::loop}, {Foe::drone, 14, Route::loop}}},
    {{{Foe::wasp, 8, Route::snake}, {Foe::wasp, 8, Route::dip}}},
    {{{Foe::rock, 12}, {Foe::mine, 6}}},
    {{{Foe::queen, 3}, {Foe::drone, 12, Route::cross}}},
    {{{Foe::diver, 16}}},
    {{{Foe::wasp, 8, Route::loop}, {Foe::wasp, 8, Route::swoop}, {Foe::mine, 5}}},
    {{{Foe::mine, 12}, {Foe::queen, 2}}},
    {{{Foe::rock, 10}, {Foe::diver, 10}, {Foe::wasp, 6, Route::dip}}},
    {{{Foe::queen, 3}, {Foe::wasp, 10, Route::cross}, {Foe::wasp, 10, Route::cross}}},
    {{{Foe::boss, 1}, {Foe::queen, 2}, {Foe::diver, 8}}},
};
// clang-format on

inline constexpr int32_t wave_count = sizeof waves / sizeof waves[0];
static_assert(wave_count == 30);
