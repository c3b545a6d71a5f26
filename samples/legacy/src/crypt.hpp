#pragma once

// The game as a 1990s program has it: it reads a table of keys and a mouse in a 640x480 window, and draws with
// fixed-function OpenGL. It knows nothing of phones; game.cpp is the whole port.

#include <array>

#include <pipit/immediate.hpp>
#include <pipit/pipit.hpp>

inline constexpr pipit::Vec2 window{640, 480};

struct Keys {
    bool forward, back, left, right, turn_left, turn_right, fire;
    bool menu_up, menu_down, menu_choose; ///< These three are set only as they go down.
    float mouse_turn;
    pipit::Vec2 mouse;
    bool click;
};

struct CryptTextures {
    pipit::Image wall, floor, wood, sprites, font;
};

/// `#` is a wall, `T` a torch, `*` a gem, `W` a wraith, `@` the start and `E` the way out.
// clang-format off
inline constexpr char level[][18] = {
    "#################",
    "#*..W..#...T...*#",
    "#.#.#..#.#...#..#",
    "#..T.....W....W.#",
    "#.#.#..#.#...#..#",
    "#......#...*....#",
    "###.######.###.##",
    "#T....#.....#...#",
    "#..#..#.#E#.#.#.#",
    "#.*W..#..T..#.W.#",
    "#..#..#.#.#.#.#*#",
    "#...........#..T#",
    "####.###...#.####",
    "####..##.@.#.####",
    "#################",
};
// clang-format on
inline constexpr int level_width = 17;
inline constexpr int level_height = std::size(level);

/// Outside the level, all is wall.
char tile_at(int x, int y);

struct Thing {
    enum Kind : uint8_t { gone, gem, wraith, bolt, puff };

    Kind kind = gone;
    pipit::Vec2 at;
    pipit::Vec2 speed;
    float timer = 0;
    int32_t health = 0;

    void state(pipit::Archive& archive) { archive(kind, at, speed, timer, health); }
};

struct Crypt {
    enum Mode : uint8_t { menu, playing, dead, escaped };
    enum Noise : uint8_t { click = 1, cast = 2, banish = 4, pick_up = 8, hurt = 16 };
    static constexpr int menu_items = 3;

    Mode mode = menu;
    int32_t chosen = 0;
    bool hard = false;
    bool mist = true;
    pipit::Vec2 cursor{-100, -100};

    pipit::Vec2 at; ///< In tiles.
    float angle = 0;
    float time = 0;
    float stride = 0;
    float reload = 0;
    float pain = 0;
    float ending = 0;
    int32_t health = 0;
    int32_t gems_left = 0;
    std::array<Thing, 32> things;

    void load_level();
    /// Returns the `Noise`s to make.
    uint32_t update(const Keys& keys, float dt);
    [[nodiscard]] static pipit::Rect menu_item(int number) { return {170, 230 + 58.0f * number, 300, 46}; }

    void state(pipit::Archive& archive) {
        archive(mode, chosen, hard, mist, cursor, at, angle, time, stride, reload, pain, ending, health, gems_left,
                things);
    }

private:
    uint32_t update_menu(const Keys& keys);
    uint32_t update_player(const Keys& keys, float dt);
    uint32_t update_thing(Thing& thing, float dt);
    void spawn(const Thing& thing);
};

/// Draws the rooms and what is in them.
void render_world(pipit::Immediate& gl, const Crypt& crypt, const CryptTextures& textures, float aspect);
/// Draws the menu or the status bar, in a 640x480 window.
void render_overlay(pipit::Immediate& gl, const Crypt& crypt, const CryptTextures& textures);

enum class Sprite : uint8_t { wraith, flame, glow, gem };
/// Gives a quad of one picture from the sheet of sprites, between `begin` and `end`.
void sprite_quad(pipit::Immediate& gl, Sprite sprite, pipit::Vec3 center, pipit::Vec3 right, pipit::Vec3 up);
