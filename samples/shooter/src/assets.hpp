#pragma once

#include <pipit/world.hpp>

/// Every picture and sound.
struct Art {
    pipit::Sheet ship, drone, wasp, diver, mine, queen, gifts;
    pipit::Image boss, turret, rock, bolt, missile, shell, shield, spark, star, planet, heart;
    pipit::Sound music, shot, hit, kill, blast, gift, alarm;

    void load(const pipit::Assets& assets) {
        const auto frames = [&](const char* file, float width, float height, float fps) {
            return pipit::Sheet::grid(assets.image(file), {.size = {width, height}, .fps = fps});
        };
        *this = {.ship = frames("ship.png", 15, 15, 16),
                 .drone = frames("drone.png", 13, 11, 5),
                 .wasp = frames("wasp.png", 13, 11, 14),
                 .diver = frames("diver.png", 13, 11, 12),
                 .mine = frames("mine.png", 13, 13, 3),
                 .queen = frames("queen.png", 19, 12, 4),
                 .gifts = frames("gifts.png", 11, 11, 1),
                 .boss = assets.image("boss.png"),
                 .turret = assets.image("turret.png"),
                 .rock = assets.image("rock.png"),
                 .bolt = assets.image("bolt.png"),
                 .missile = assets.image("missile.png"),
                 .shell = assets.image("shell.png"),
                 .shield = assets.image("shield.png"),
                 .spark = assets.image("spark.png"),
                 .star = assets.image("star.png"),
                 .planet = assets.image("planet.png"),
                 .heart = assets.image("heart.png"),
                 .music = assets.sound("music.synth"),
                 .shot = assets.sound("shot.synth"),
                 .hit = assets.sound("hit.synth"),
                 .kill = assets.sound("kill.synth"),
                 .blast = assets.sound("blast.synth"),
                 .gift = assets.sound("gift.synth"),
                 .alarm = assets.sound("alarm.synth")};
    }
};
