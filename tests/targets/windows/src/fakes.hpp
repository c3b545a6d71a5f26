#pragma once

// Devices that Wine lacks, in the place of Windows' own functions. Each prints what it is asked to do.

#include <windows.h>

namespace fakes {

constexpr UINT32 finger = 5, second_finger = 6, pen = 7;

void plug_pad(bool plugged);
/// Another device becomes the default, while the open one still works.
void change_speaker();
/// The open device stops working.
void unplug_speaker();

} // namespace fakes
