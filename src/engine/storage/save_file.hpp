#pragma once

// The layout of a save file, which docs/saves.md describes.

#include <string>

#include "engine/storage/save_table.hpp"

namespace pipit::engine {

enum class SaveFileState { good, damaged, newer_format };

/// Replaces `out` with a file. Of two files, the one with the higher `generation` is the later.
void encode_save(const SaveTable& table, uint64_t generation, Buffer<std::byte>& out);

/// Unless the file is good, what it leaves in `table` and `generation` means nothing.
[[nodiscard]] SaveFileState decode_save(std::span<const std::byte> file, SaveTable& table, uint64_t& generation);

/// The name of a game's folder: its id or, without a valid one, a harmless form of its name.
[[nodiscard]] std::string save_folder(std::string_view id, std::string_view name);

} // namespace pipit::engine
