#pragma once

#include <cstdio>
#include <memory>

#include <pipit/base/buffer.hpp>
#include <pipit/base/result.hpp>

namespace pipit::platform {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// The whole of a file. One of over 1 GiB is refused.
Result<Buffer<std::byte>> read_file(const std::string& path);

/// A file to write, which starts empty.
Result<File> create_file(const std::string& path);

/// Hands `bytes` to the OS, where they outlive this process. `path` is for the message.
Result<> append(const File& file, const std::string& path, std::span<const std::byte> bytes);

} // namespace pipit::platform
