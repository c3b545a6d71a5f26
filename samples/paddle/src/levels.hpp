#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <pipit/base/color.hpp>

inline constexpr int32_t wall_columns = 10;
inline constexpr int32_t wall_rows = 8;

/// One string a row. `a` to `f` are plain bricks of six colours; `2` and `3` take that many hits.
using Level = std::array<std::string_view, wall_rows>;

inline constexpr std::array brick_colors{pipit::rgb(0xff5577), pipit::rgb(0xff9944), pipit::rgb(0xffdd44),
                                         pipit::rgb(0x55dd77), pipit::rgb(0x44bbff), pipit::rgb(0xaa77ff),
                                         pipit::rgb(0xaabbcc), pipit::rgb(0xccaa66)};

// clang-format off
inline constexpr std::array levels{
    Level{"aaaaaaaaaa",
          "bbbbbbbbbb",
          "ccc2cc2ccc",
          "dddddddddd",
          "eeeeeeeeee"},

    Level{"    22    ",
          "   faaf   ",
          "  feccef  ",
          " fed22def ",
          "  feccef  ",
          "   faaf   ",
          "    22    "},

    Level{"  d    d  ",
          "   d  d   ",
          "  dddddd  ",
          " dd3dd3dd ",
          "dddddddddd",
          "d eeeeee d",
          "d e    e d",
          "   2  2   "},

    Level{" aa    aa ",
          "abba  abba",
          "abcbaabcba",
          "abc3223cba",
          " abccccba ",
          "  abbbba  ",
          "   a22a   ",
          "    aa    "},

    Level{"3 3 33 3 3",
          "2222222222",
          "2ffffffff2",
          "2e cccc e2",
          "2e c33c e2",
          "2dddddddd2",
          "222    222"},
};
// clang-format on
