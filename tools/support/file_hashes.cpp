#include "support/file_hashes.hpp"

#include "support/system.hpp"

namespace pipit::tools {

FileHashes::FileHashes(fs::path store) : store_(std::move(store)) {
    for (auto& [path, known] : read_saved<Saved>(store_)) known_.emplace(std::move(path), known);
}

uint64_t FileHashes::of(const fs::path& path) {
    const std::optional<FileStamp> stamp = stamp_of(path);
    if (!stamp) return 0;
    {
        const std::lock_guard lock(mutex_);
        const auto found = known_.find(path.string());
        if (found != known_.end() && found->second.identity == stamp->identity) {
            found->second.asked = true;
            return found->second.hash;
        }
    }
    // File times are coarse. A file that was only just written could be written again and keep its stamp.
    constexpr std::chrono::seconds coarsest_time{2};
    const bool settled = stamp->changed + coarsest_time < std::chrono::system_clock::now();
    const uint64_t hash = hash_bytes(read_file(path));
    if (settled) {
        const std::lock_guard lock(mutex_);
        known_[path.string()] = {stamp->identity, hash, true};
        learnt_ = true;
    }
    return hash;
}

void FileHashes::save() {
    if (!learnt_) return;
    Saved saved;
    for (const auto& entry : known_) {
        if (entry.second.asked) saved.emplace_back(entry);
    }
    write_file(store_, archived(std::move(saved)));
}

} // namespace pipit::tools
