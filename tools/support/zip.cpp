#include "support/zip.hpp"

#include <libdeflate.h>
#include <zip.h>

#include <cstring>
#include <ctime>
#include <list>
#include <memory>

#include "support/failure.hpp"
#include "support/system.hpp"

namespace pipit::tools {
namespace {

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Zip open_zip(const fs::path& path, int flags) {
    int code = 0;
    Zip zip(zip_open(path.c_str(), flags, &code), &zip_discard);
    if (zip) return zip;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    fail("{}: cannot open it as a zip file: {}", path.string(), cause);
}

/// Empty unless it is smaller. libdeflate's best is about 3% smaller than zlib's, which libzip would use.
Bytes deflated(ByteView bytes) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(12), &libdeflate_free_compressor);
    Bytes out(bytes.size());
    out.resize(libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), out.data(), out.size()));
    return out;
}

/// Gives libzip contents that are already compressed, which it copies as they are.
struct DeflatedSource {
    ByteView original;
    Bytes bytes;
    size_t offset = 0;

    static zip_int64_t serve(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
        auto& source = *static_cast<DeflatedSource*>(self);
        if (command == ZIP_SOURCE_READ) {
            const size_t count = std::min<size_t>(size, source.bytes.size() - source.offset);
            std::memcpy(data, source.bytes.data() + source.offset, count);
            source.offset += count;
            return static_cast<zip_int64_t>(count);
        }
        if (command == ZIP_SOURCE_STAT) {
            auto& stat = *static_cast<zip_stat_t*>(data);
            stat.valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_COMP_METHOD | ZIP_STAT_CRC;
            stat.size = source.original.size();
            stat.comp_size = source.bytes.size();
            stat.comp_method = ZIP_CM_DEFLATE;
            stat.crc = libdeflate_crc32(0, source.original.data(), source.original.size());
            return sizeof stat;
        }
        return command == ZIP_SOURCE_SUPPORTS ? ZIP_SOURCE_SUPPORTS_READABLE : 0;
    }
};

} // namespace

Bytes zipped(std::span<const ZipEntry> entries) {
    const TemporaryFolder folder;
    const fs::path path = folder.path() / "archive.zip";
    std::list<DeflatedSource> sources;
    Zip zip = open_zip(path, ZIP_CREATE);
    // A zip file holds local times.
    std::tm date{.tm_hour = 12, .tm_mday = 1, .tm_year = 81, .tm_isdst = -1};
    const std::time_t time = std::mktime(&date);

    for (const ZipEntry& entry : entries) {
        DeflatedSource& packed = sources.emplace_back(DeflatedSource{entry.bytes});
        if (!entry.stored) packed.bytes = deflated(entry.bytes);
        const bool stored = packed.bytes.empty();
        zip_source_t* source = stored ? zip_source_buffer(zip.get(), entry.bytes.data(), entry.bytes.size(), 0)
                                      : zip_source_function(zip.get(), &DeflatedSource::serve, &packed);
        const zip_int64_t index = zip_file_add(zip.get(), entry.name.c_str(), source, ZIP_FL_ENC_UTF_8);
        if (index < 0) {
            zip_source_free(source);
            fail("{}: cannot put it in a zip file: {}", entry.name, zip_strerror(zip.get()));
        }
        if (stored) zip_set_file_compression(zip.get(), index, ZIP_CM_STORE, 0);
        zip_file_set_mtime(zip.get(), index, time, 0);
        zip_file_set_external_attributes(zip.get(), index, 0, ZIP_OPSYS_UNIX, 0100644u << 16);
    }
    if (zip_close(zip.get()) != 0) fail("{}: cannot write it: {}", path.string(), zip_strerror(zip.get()));
    std::ignore = zip.release(); // Closing has freed it.
    return read_file(path);
}

std::vector<ZipEntry> read_zip(const fs::path& path) {
    const Zip zip = open_zip(path, ZIP_RDONLY);
    std::vector<ZipEntry> entries;
    for (zip_int64_t index = 0; index < zip_get_num_entries(zip.get(), 0); ++index) {
        zip_stat_t stat;
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip.get(), index, 0),
                                                                      &zip_fclose);
        if (!file || zip_stat_index(zip.get(), index, 0, &stat) != 0)
            fail("{}: cannot read it: {}", path.string(), zip_strerror(zip.get()));
        ZipEntry entry{stat.name, Bytes(stat.size), stat.comp_method == ZIP_CM_STORE};
        if (zip_fread(file.get(), entry.bytes.data(), stat.size) != static_cast<zip_int64_t>(stat.size))
            fail("{}: cannot read {}: {}", path.string(), entry.name, zip_file_strerror(file.get()));
        if (!entry.name.ends_with('/')) entries.push_back(std::move(entry));
    }
    return entries;
}

size_t zipped_size(ByteView bytes) {
    const size_t size = deflated(bytes).size();
    return size > 0 ? size : bytes.size();
}

} // namespace pipit::tools
