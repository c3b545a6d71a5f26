#pragma once

#include <pipit/pipit.hpp>

struct Art {
    pipit::Image bird;
    pipit::Image panel;
    pipit::Tileset tiles;
    pipit::Surface pattern{16, 16};
};

void draw_images(pipit::Canvas& canvas, const Art& art);
void draw_shapes(pipit::Canvas& canvas, const Art& art);
void draw_text(pipit::Canvas& canvas, const Art& art);
void draw_tiles(pipit::Canvas& canvas, const Art& art);
void draw_layers(pipit::Canvas& canvas, const Art& art);
