#pragma once

#include <string_view>

namespace pipit::tools {

struct SynthPreset {
    std::string_view name;
    std::string_view settings; ///< As a .synth file would have them.
};

// clang-format off
inline constexpr SynthPreset synth_presets[] = {
    {"lead", "wave square  duty 0.3  volume 0.14  attack 0.006  decay 0.3  sustain 0.6  release 0.1  vibrato 0.1  lowpass 4500"},
    {"pluck", "wave saw  volume 0.3  detune 0.08  decay 0.6  sustain 0  release 0.25  lowpass 5000  sweep -3.5  resonance 0.2"},
    {"bass", "wave saw  volume 0.35  attack 0.004  decay 0.3  sustain 0.6  release 0.04  lowpass 1400  sweep -2.2  resonance 0.35"},
    {"pad", "wave saw  volume 0.1  detune 0.12  attack 0.3  decay 1  sustain 0.8  release 0.6  lowpass 1400"},
    {"keys", "wave sine  volume 0.22  fm 1.6  fm_ratio 1  decay 1.6  sustain 0  release 0.25"},
    {"bell", "wave sine  volume 0.25  fm 1.8  fm_ratio 3.5  decay 1.4  sustain 0  release 1.4"},
    {"kick", "wave sine  volume 0.6  pitch 170  slide -22  slide_time 0.08  attack 0.001  decay 0.35  sustain 0  release 0.35"},
    {"snare", "wave triangle  volume 0.45  pitch 220  slide -5  noise 0.6  attack 0.001  decay 0.24  sustain 0  release 0.3  lowpass 9000  highpass 150"},
    {"hat", "wave noise  volume 0.14  attack 0.001  decay 0.07  sustain 0  highpass 7500"},
    {"blip", "wave square  volume 0.25  pitch A5  length 0.05  release 0.03  lowpass 7000"},
    {"coin", "wave square  volume 0.25  length 0.07  decay 0.45  sustain 0  release 0.05  lowpass 9000  notes C6 G6 - - - -"},
    {"jump", "wave square  volume 0.3  duty 0.3  pitch 220  slide 16  slide_time 0.25  length 0.15  sustain 0.4  release 0.1  lowpass 5000"},
    {"laser", "wave saw  volume 0.4  pitch 1900  slide -34  slide_time 0.3  detune 0.3  decay 0.35  sustain 0  length 0.3"},
    {"hit", "wave square  volume 0.55  pitch 260  slide -20  slide_time 0.12  noise 0.5  decay 0.2  sustain 0  length 0.2  lowpass 6000  sweep -3"},
    {"explosion", "wave sine  volume 1  pitch 80  slide -14  slide_time 0.6  noise 0.8  decay 1.4  sustain 0  length 1.4  lowpass 5000  sweep -5  resonance 0.3"},
};
// clang-format on

} // namespace pipit::tools
