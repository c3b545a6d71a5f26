#pragma once

// A film is a file of frames, each a `FilmFrame` and then its rows of red, green and blue bytes, top first.

#include "platform/common/files.hpp"
#include "platform/common/picture.hpp"

namespace pipit::platform {

struct FilmFrame {
    static constexpr int32_t longest_side = 640;
    static constexpr uint32_t most_seconds = 30; ///< Of a whole film.

    int32_t width = 0;
    int32_t height = 0;

    /// The ticks from one frame to the next, for about 20 a second.
    [[nodiscard]] static constexpr uint32_t interval(uint32_t tick_rate) { return max((tick_rate + 10) / 20, 1u); }
};

/// Adds `picture` to a film, shrunk by a whole factor if it is too large.
[[nodiscard]] Result<> add_to_film(const File& film, const std::string& path, const Picture& picture);

} // namespace pipit::platform
