#include "engine/loading/requests.hpp"

#include <utility>

#include <pipit/base/hash.hpp>

#include "engine/files/paths.hpp"

namespace pipit::engine {
namespace {

using abi::TextureOrigin;

uint64_t hash_text(std::string_view text, uint64_t seed) { return hash_bytes(std::as_bytes(std::span(text)), seed); }

} // namespace

void Requests::find(abi::InterfaceId id, abi::Interface* out) {
    static constexpr abi::TexturesApi textures_api{.load = abi::thunk<&Requests::load>,
                                                   .release = abi::thunk<&Requests::release>,
                                                   .state = abi::thunk<&Requests::status>,
                                                   .progress = abi::thunk<&Requests::progress>};
    static constexpr abi::PlayerFilesApi files_api{.ask = abi::thunk<&Requests::ask>,
                                                   .folder = abi::thunk<&Requests::folder>,
                                                   .read = abi::thunk<&Requests::read>,
                                                   .list = abi::thunk<&Requests::list>};
    if (with_textures && id == abi::TexturesApi::id) *out = {&textures_api, this};
    if (with_textures && id == abi::TextureSourceApi::id) *out = texture_source_;
    if (with_player_files && id == abi::PlayerFilesApi::id) *out = {&files_api, this};
}

void Requests::clear() {
    textures.clear();
    latest_.clear();
    files.clear();
    asked_files_.clear();
    queue_noted_ = false;
    listings_.clear();
    asks = false;
}

uint32_t Requests::load(const abi::TextureRequest* request) {
    const std::string_view name = text_of(request->name);
    const TextureOrigin origin = request->origin;
    if (origin > TextureOrigin::bytes) return 0; // From a game that was built with a later Pipit.
    const auto seed = static_cast<uint64_t>(origin);
    const uint64_t key =
        origin == TextureOrigin::folder ? hash_path(name, request->range, seed) : hash_text(name, seed);
    const uint32_t id = origin == TextureOrigin::assets ? origins_.request_asset(name) : id_for(key);
    // They are kept even if this tick's requests are not, since a snapshot that is loaded after `start` needs them.
    const uint64_t content = origin == TextureOrigin::bytes ? origins_.keep(key, request->bytes.span()) : 0;
    const TextureRecord* known = record(id);
    if (!known || known->content != content)
        change({id, LoadState::loading, origin, std::string(name), request->range, key, content});
    return id;
}

void Requests::release(uint32_t image) {
    if (record(image)) change({.id = image});
}

LoadState Requests::status(uint32_t image, abi::Array<char>* error) const {
    const TextureRecord* known = record(image);
    if (!known) return LoadState::none;
    // A later request in this tick may move a record of `textures`, but none of those has failed.
    if (known->status == LoadState::failed) *error = abi::array_of(known->error);
    return known->status;
}

FolderState Requests::folder(uint32_t* choices) const {
    *choices = ledger_.choices;
    return asks ? FolderState::asking : ledger_.folder;
}

void Requests::read(const abi::Array<char>* path, const FileRange* range, abi::FileAnswer* out) {
    const FileNews* file = answer(false, text_of(*path), *range, out);
    if (!file) return;
    out->bytes = abi::array_of(file->bytes);
    out->file_size = file->file_size;
}

void Requests::list(const abi::Array<char>* path, abi::FileAnswer* out) {
    const FileNews* folder = answer(true, text_of(*path), {}, out);
    if (!folder) return;
    std::vector<FileEntry>& entries = listings_.emplace_back();
    entries.reserve(folder->entries.size());
    for (const ListedFile& file : folder->entries) entries.push_back({file.name.c_str(), file.size, file.is_folder});
    out->entries = abi::array_of(entries);
}

const TextureRecord* Requests::record(uint32_t id) const {
    const uint32_t* place = id != 0 ? latest_.find(id) : nullptr;
    if (!place) return ledger_.find(id);
    return textures[*place].status == LoadState::none ? nullptr : &textures[*place];
}

void Requests::change(TextureRecord changed) {
    if (textures.empty()) progress_ = ledger_.progress;
    const TextureRecord* before = record(changed.id);
    count(progress_, before ? before->status : LoadState::none, changed.status);
    const auto place = static_cast<uint32_t>(textures.size());
    if (uint32_t* known = latest_.find(changed.id)) {
        *known = place;
    } else {
        latest_.insert(changed.id, place);
    }
    textures.push_back(std::move(changed));
}

// Among 5,000 names two share 31 bits once in 170 games, and nobody can rename a player's files. So each has spares.
uint32_t Requests::id_for(uint64_t key) const {
    constexpr uint64_t spares = 3;
    uint32_t free = 0;
    for (uint64_t attempt = 0; attempt <= spares || free == 0; ++attempt) {
        const uint32_t id = max(static_cast<uint32_t>(scramble(key + attempt) >> 33), 1u);
        const TextureRecord* known = record(id);
        if (known && known->key == key) return id;
        if (!known && free == 0 && !origins_.is_asset(id)) free = id;
    }
    return free;
}

uint64_t Requests::hash_path(std::string_view path, FileRange range, uint64_t seed) {
    const bool refused = clean_path(path, cleaned_) != nullptr;
    return hash_text(refused ? path : cleaned_, scramble(scramble(seed + range.offset * 4) + range.size));
}

const FileNews* Requests::answer(bool listing, std::string_view path, FileRange range, abi::FileAnswer* out) {
    const uint64_t key = hash_path(path, range, listing);
    out->state = LoadState::loading;
    out->error = {};
    for (const FileNews& file : news_.files) {
        if (file.request.key != key) continue;
        out->state = file.error.empty() ? LoadState::ready : LoadState::failed;
        out->error = abi::array_of(file.error);
        return &file;
    }
    if (!std::exchange(queue_noted_, true)) {
        for (const FileRequest& request : ledger_.file_queue) note_file(request.key);
    }
    if (note_file(key)) files.push_back({key, listing, std::string(path), range});
    return nullptr;
}

bool Requests::note_file(uint64_t key) {
    key = max<uint64_t>(key, 1);
    return !asked_files_.find(key) && asked_files_.insert(key, true);
}

} // namespace pipit::engine
