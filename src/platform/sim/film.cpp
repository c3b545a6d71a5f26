#include "platform/sim/film.hpp"

#include <algorithm>
#include <vector>

namespace pipit::platform {

Result<> add_to_film(const File& film, const std::string& path, const Picture& picture) {
    const int32_t width = picture.framebuffer().width;
    const int32_t height = picture.framebuffer().height;
    const int32_t factor = (max(width, height) - 1) / FilmFrame::longest_side + 1;
    const FilmFrame frame{width / factor, height / factor};

    Buffer<std::byte> bytes;
    std::memcpy(bytes.extend(sizeof frame), &frame, sizeof frame);
    std::vector<uint8_t> row(3 * static_cast<size_t>(width));
    std::vector<int32_t> sums(3 * static_cast<size_t>(frame.width));
    for (int32_t y = 0; y < frame.height * factor; ++y) {
        picture.read_row(y, row.data());
        const uint8_t* sample = row.data();
        for (size_t pixel = 0; pixel < sums.size(); pixel += 3) {
            for (int32_t x = 0; x < factor; ++x) {
                for (size_t channel = 0; channel < 3; ++channel) sums[pixel + channel] += *sample++;
            }
        }
        if ((y + 1) % factor != 0) continue;
        const int32_t area = factor * factor;
        for (int32_t& sum : sums) bytes.push_back(static_cast<std::byte>((std::exchange(sum, 0) + area / 2) / area));
    }
    return append(film, path, bytes);
}

} // namespace pipit::platform
