#include <map>
#include <set>

#include <pipit/base/hash.hpp>
#include <pipit/base/random.hpp>

#include "engine/storage/copy.hpp"
#include "formats/game_id.hpp"

namespace pipit::test {
namespace {

using namespace engine;
using abi::SaveType;

const Bytes fixture = contents(PIPIT_SOURCE_DIR "/tests/engine/storage/format1.save");

SaveFileState state_of(std::span<const std::byte> file) {
    SaveTable table;
    uint64_t generation = 0;
    return decode_save(file, table, generation);
}

std::string text_of(const abi::SaveValue& value) {
    return {reinterpret_cast<const char*>(value.bytes.data), value.bytes.count};
}

Bytes with_right_checksum(Bytes file) {
    const uint64_t checksum = hash_bytes(std::span(file).first(file.size() - 8));
    std::memcpy(&file[file.size() - 8], &checksum, 8);
    return file;
}

TEST(SaveFile, Format1OpensAndIsStillWhatIsWritten) {
    SaveTable table;
    uint64_t generation = 0;
    ASSERT_EQ(decode_save(fixture, table, generation), SaveFileState::good);
    EXPECT_EQ(generation, 7u);
    EXPECT_EQ(table.version, 1u);
    std::vector<std::tuple<std::string_view, SaveType, std::string>> found;
    found.reserve(table.count());
    for (size_t i = 0; i < table.count(); ++i)
        found.emplace_back(table[i].key, table[i].value.type, text_of(table[i].value));
    EXPECT_EQ(found, (decltype(found){{"best", SaveType::integer, {"\xe2\4\0\0\0\0\0\0", 8}},
                                      {"music", SaveType::boolean, "\1"},
                                      {"name", SaveType::text, "Zoë"},
                                      {"stars", SaveType::blob, {"\3\0\0\0\3\1\2", 7}},
                                      {"volume", SaveType::real, {"\0\0\0\0\0\0\xe8\x3f", 8}}}));
    Buffer<std::byte> again;
    encode_save(table, generation, again);
    EXPECT_EQ(Bytes(again.begin(), again.end()), fixture);
}

TEST(SaveFile, EveryFlippedBitAndEveryCutShows) {
    for (size_t bit = 0; bit < fixture.size() * 8; ++bit) {
        Bytes file = fixture;
        file[bit / 8] ^= static_cast<std::byte>(1 << bit % 8);
        ASSERT_EQ(state_of(file), SaveFileState::damaged) << bit;
        ASSERT_EQ(state_of(std::span(fixture).first(bit / 8)), SaveFileState::damaged) << bit / 8;
    }
}

TEST(SaveFile, WhateverHasARightChecksumIsRefusedOrReadExactly) {
    Random random(1);
    for (int round = 0; round < 5000; ++round) {
        Bytes file = fixture;
        for (int i = 0; i <= round % 3; ++i) file[random.bits() % file.size()] = static_cast<std::byte>(random.bits());
        file = with_right_checksum(file);
        SaveTable table;
        uint64_t generation = 0;
        if (decode_save(file, table, generation) != SaveFileState::good) continue;
        Buffer<std::byte> again;
        encode_save(table, generation, again);
        ASSERT_EQ(Bytes(again.begin(), again.end()), file);
    }
}

TEST(SaveFile, ALaterFormatIsNotTakenForDamage) {
    Bytes file(fixture.begin(), fixture.begin() + 25);
    file[8] = std::byte{2};
    EXPECT_EQ(state_of(with_right_checksum(file)), SaveFileState::newer_format);
}

TEST(SaveTable, BehavesAsAMapDoes) {
    Random random(2);
    SaveTable table;
    std::map<std::string, std::string> model;
    for (int round = 0; round < 5000; ++round) {
        const std::string key(1 + random.bits() % 3, "ab\xe9z"[random.bits() % 4]);
        if (random.bits() % 4 == 0) {
            table.erase(key);
            model.erase(key);
        } else {
            const std::string& value = model[key] = std::string(random.bits() % 50, static_cast<char>(round));
            table.set(key, {SaveType::text, abi::array_of(std::as_bytes(std::span(value)))});
        }
        ASSERT_EQ(table.count(), model.size());
        size_t index = 0;
        size_t size = 0;
        for (const auto& [name, value] : model) {
            ASSERT_EQ(table[index++].key, name);
            ASSERT_EQ(text_of(*table.find(name)), value);
            size += name.size() + value.size();
        }
        ASSERT_EQ(table.size(), size);
    }
}

TEST(SaveFolder, NeitherAnIdNorANameCanLeaveTheDataFolder) {
    for (const char* id : {"a.b", "com.example.My_Game2", "console.game", "com.one"})
        EXPECT_EQ(save_folder(id, "x"), id);
    const std::string bad[] = {"",      "game",  "..",     "../a.b", "a.b/c",       "a..b",
                               ".a.b",  "a.b.",  "1a.b",   "a.2b",   "a._b",        "a-b.c",
                               "a.b c", "é.a",   "a.b\\c", "a.b\n",  "a.{",         "@.a",
                               "con.a", "NUL.a", "/",      "com1.a", {"a.b\0c", 5}, "a." + std::string(300, 'b')};
    std::set<std::string> folders;
    for (const std::string& text : bad) {
        EXPECT_FALSE(formats::is_game_id(text)) << text;
        EXPECT_THAT(save_folder(text, text), testing::MatchesRegex("pipit-[a-z0-9]{0,32}-[0-9a-f]{8}"));
        EXPECT_TRUE(folders.insert(save_folder(text, text)).second) << text;
    }
}

} // namespace
} // namespace pipit::test
