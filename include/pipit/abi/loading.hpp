#pragma once

// What the engine offers a game that loads textures or reads the player's files. A request leaves after its tick, and
// an answer changes only between two ticks.

#include <pipit/abi/module.hpp>

namespace pipit {

enum class LoadState : uint8_t { none, loading, ready, failed };

/// Counts the textures that were asked for since the last time that none was loading.
struct LoadProgress {
    uint32_t done = 0; ///< Ready or failed.
    uint32_t total = 0;

    /// True if none is loading, though some may have failed. So it is also true before any is asked for.
    [[nodiscard]] constexpr bool finished() const { return done == total; }
    /// From 0 to 1.
    [[nodiscard]] constexpr float fraction() const {
        return finished() ? 1 : static_cast<float>(done) / static_cast<float>(total);
    }
    void state(auto& archive) { archive.parts(done, total); }
};

enum class FolderState : uint8_t { none, asking, open };

/// A file or a folder within the player's.
struct FileEntry {
    const char* name = ""; ///< In UTF-8, as the disk spells it.
    uint64_t size = 0;
    bool is_folder = false;
};

/// Some of a file. It is cut off at the file's end.
struct FileRange {
    uint64_t offset = 0;
    uint64_t size = UINT64_MAX;

    constexpr bool operator==(const FileRange&) const = default;
    void state(auto& archive) { archive.parts(offset, size); }
};

} // namespace pipit

namespace pipit::abi {

/// For one read, and so for a texture's file.
inline constexpr uint32_t max_read_size = 256 << 20;

enum class TextureOrigin : uint8_t { assets, folder, bytes };

/// What it points to lasts only for the call.
struct TextureRequest {
    uint32_t size = sizeof(TextureRequest);
    TextureOrigin origin = TextureOrigin::assets;
    Array<char> name; ///< A path, unless it comes from bytes.
    FileRange range;
    Bytes bytes;
};

struct TexturesApi {
    static constexpr InterfaceId id = InterfaceId::textures;
    uint32_t size = sizeof(TexturesApi);
    /// Returns the image's id.
    uint32_t (*load)(void* self, const TextureRequest* request);
    void (*release)(void* self, uint32_t image);
    /// `error` lasts for this tick.
    LoadState (*state)(void* self, uint32_t image, Array<char>* error);
    void (*progress)(void* self, LoadProgress* out);
};

/// What it points to lasts for this tick.
struct FileAnswer {
    uint32_t size = sizeof(FileAnswer);
    LoadState state = LoadState::loading;
    Array<char> error;
    Bytes bytes;
    uint64_t file_size = 0;
    Array<FileEntry> entries;
};

struct PlayerFilesApi {
    static constexpr InterfaceId id = InterfaceId::player_files;
    uint32_t size = sizeof(PlayerFilesApi);
    void (*ask)(void* self);
    /// `choices` goes up whenever a folder is opened.
    FolderState (*folder)(void* self, uint32_t* choices);
    /// Each gives the answer if that came with this tick, and otherwise asks for it.
    void (*read)(void* self, const Array<char>* path, const FileRange* range, FileAnswer* out);
    void (*list)(void* self, const Array<char>* path, FileAnswer* out);
};

} // namespace pipit::abi
