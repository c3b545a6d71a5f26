#pragma once

#include <vector>

#include <pipit/abi/storage.hpp>
#include <pipit/base/buffer.hpp>

namespace pipit::platform::web {

/// Saves in IndexedDB, through js/storage.js.
class Storage {
public:
    [[nodiscard]] abi::Ref<abi::StorageApi> api();

private:
    bool answer(bool wait, abi::StorageAnswer* out);

    Buffer<char> reason_;
    Buffer<char> place_;
    std::vector<Buffer<char>> contents_;
    Buffer<abi::StoredFile> files_;
};

} // namespace pipit::platform::web
