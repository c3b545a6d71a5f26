#include "platform/common/files.hpp"

#include <cerrno>
#include <cstring>

#include <pipit/base/format.hpp>

namespace pipit::platform {
namespace {

Error failure(const std::string& path, const char* verb) {
    return {format("%s: cannot %s it: %s", path.c_str(), verb, std::strerror(errno))};
}

} // namespace

Result<Buffer<std::byte>> read_file(const std::string& path) {
    const File file(std::fopen(path.c_str(), "rb"));
    // A folder opens, and has an absurd size, but cannot be read.
    if (!file || (std::fgetc(file.get()) == EOF && std::ferror(file.get())) ||
        std::fseek(file.get(), 0, SEEK_END) != 0) {
        return failure(path, "read");
    }
    const long size = std::ftell(file.get());
    if (size < 0 || size > 1L << 30) return Error{path + ": too large; the limit is 1 GiB"};

    Buffer<std::byte> bytes;
    bytes.reserve(static_cast<size_t>(size) + 1);
    bytes.resize(static_cast<size_t>(size));
    if (std::fseek(file.get(), 0, SEEK_SET) != 0 ||
        std::fread(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
        return failure(path, "read");
    }
    return bytes;
}

Result<File> create_file(const std::string& path) {
    File file(std::fopen(path.c_str(), "wb"));
    if (!file) return failure(path, "write");
    return file;
}

Result<> append(const File& file, const std::string& path, std::span<const std::byte> bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() || std::fflush(file.get()) != 0) {
        return failure(path, "write");
    }
    return {};
}

} // namespace pipit::platform
