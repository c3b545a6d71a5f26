#pragma once

#include <mutex>
#include <unordered_map>

#include "support/files.hpp"

namespace pipit::tools {

/// Hashes of files' contents, kept between runs so that an untouched file is not read again. Threads may share it.
class FileHashes {
public:
    /// Starts from what `save` last wrote to `store`.
    explicit FileHashes(fs::path store);

    /// The `hash_bytes` of a file, or 0 if there is no such file.
    [[nodiscard]] uint64_t of(const fs::path& path);
    /// Keeps the hashes that were asked for, if any of them is new.
    void save();

private:
    struct Known {
        uint64_t identity = 0;
        uint64_t hash = 0;
        bool asked = false;

        void state(Archive& archive) { archive(identity, hash); }
    };
    using Saved = std::vector<std::pair<std::string, Known>>;

    fs::path store_;
    std::mutex mutex_;
    std::unordered_map<std::string, Known> known_;
    bool learnt_ = false;
};

} // namespace pipit::tools
