// The part of the NDK's header of this name that Pipit uses. Debian has all the other headers, but not this one.

#pragma once

#include <stdint.h>

extern "C" {

enum { WINDOW_FORMAT_RGBA_8888 = 1, WINDOW_FORMAT_RGBX_8888 = 2, WINDOW_FORMAT_RGB_565 = 4 };

struct ANativeWindow;

struct ARect {
    int32_t left, top, right, bottom;
};

struct ANativeWindow_Buffer {
    int32_t width, height;
    int32_t stride; // In pixels.
    int32_t format;
    void* bits;
    uint32_t reserved[6];
};

int32_t ANativeWindow_getWidth(ANativeWindow* window);
int32_t ANativeWindow_getHeight(ANativeWindow* window);
int32_t ANativeWindow_setBuffersGeometry(ANativeWindow* window, int32_t width, int32_t height, int32_t format);
int32_t ANativeWindow_lock(ANativeWindow* window, ANativeWindow_Buffer* buffer, ARect* dirty);
int32_t ANativeWindow_unlockAndPost(ANativeWindow* window);
}
