#include "engine/storage/save_file.hpp"

#include <algorithm>

#include <pipit/base/archive.hpp>
#include <pipit/base/format.hpp>
#include <pipit/base/hash.hpp>

#include "formats/game_id.hpp"

namespace pipit::engine {
namespace {

/// Every format starts with this and ends with the checksum, so that a newer file is told from a damaged one.
struct Signature {
    char magic[8] = {'P', 'I', 'P', 'I', 'T', 'S', 'A', 'V'};
    uint32_t format = 1;
};

constexpr size_t head_size = 28;
constexpr size_t entry_head_size = 6;

bool is_sound(abi::SaveType type, uint32_t size) {
    using enum abi::SaveType;
    if (type == boolean) return size == 1;
    return type == integer || type == real ? size == 8 : type == text || type == blob;
}

bool decode_entries(std::span<const std::byte> rest, uint32_t count, SaveTable& table) {
    for (std::string_view last_key; count > 0; --count) {
        abi::SaveValue value;
        uint8_t key_size = 0;
        if (rest.size() < entry_head_size) return false;
        Archive(rest).parts(value.type, key_size, value.bytes.count);
        rest = rest.subspan(entry_head_size);
        if (uint64_t{key_size} + value.bytes.count > rest.size()) return false;

        const std::string_view key(reinterpret_cast<const char*>(rest.data()), key_size);
        if (key <= std::exchange(last_key, key) || !is_sound(value.type, value.bytes.count)) return false;
        value.bytes.data = rest.data() + key_size;
        table.set(key, value);
        rest = rest.subspan(key_size + value.bytes.count);
    }
    return rest.empty() && table.size() <= abi::max_save_size;
}

} // namespace

void encode_save(const SaveTable& table, uint64_t generation, Buffer<std::byte>& out) {
    out.clear();
    Archive archive(out);
    Signature signature;
    uint32_t version = table.version;
    auto count = static_cast<uint32_t>(table.count());
    archive.parts(signature.magic, signature.format, version, generation, count);
    for (size_t i = 0; i < count; ++i) {
        auto [key, value] = table[i];
        auto key_size = static_cast<uint8_t>(key.size());
        archive.parts(value.type, key_size, value.bytes.count);
        std::memcpy(out.extend(key_size), key.data(), key_size);
        std::memcpy(out.extend(value.bytes.count), value.bytes.data, value.bytes.count);
    }
    uint64_t checksum = hash_bytes(out);
    archive.parts(checksum);
}

SaveFileState decode_save(std::span<const std::byte> file, SaveTable& table, uint64_t& generation) {
    constexpr Signature ours;
    uint64_t checksum = 0;
    if (file.size() < sizeof ours + sizeof checksum) return SaveFileState::damaged;
    Archive(file.last(sizeof checksum)).parts(checksum);
    file = file.first(file.size() - sizeof checksum);

    Archive head(file);
    Signature theirs;
    head.parts(theirs.magic, theirs.format);
    if (!std::ranges::equal(theirs.magic, ours.magic) || hash_bytes(file) != checksum) return SaveFileState::damaged;
    if (theirs.format > ours.format) return SaveFileState::newer_format;

    uint32_t count = 0;
    table.clear();
    head.parts(table.version, generation, count);
    const bool good = !head.failed() && theirs.format == ours.format && table.version > 0 && generation > 0 &&
                      count <= abi::max_save_keys && decode_entries(file.subspan(head_size), count, table);
    return good ? SaveFileState::good : SaveFileState::damaged;
}

std::string save_folder(std::string_view id, std::string_view name) {
    if (formats::is_game_id(id)) return std::string(id);
    // The letters help a person to find it, and the hash tells apart names that share them.
    std::string letters;
    for (const char c : name) {
        const auto lower = static_cast<char>(c >= 'A' && c <= 'Z' ? c | 32 : c);
        if (letters.size() < 32 && ((lower >= 'a' && lower <= 'z') || (c >= '0' && c <= '9'))) letters += lower;
    }
    return format("pipit-%s-%08x", letters.c_str(), name_id(name));
}

} // namespace pipit::engine
