#pragma once

#include "engine/storage/save_table.hpp"

namespace pipit::engine {

/// What one instance of a game sees of the saves: the values that earlier ticks left, under this tick's changes.
/// Those go no further until the engine takes them, so an instance whose changes are dropped has had no effect.
class SaveView {
public:
    /// `version` is the game's. `saved` must outlive this.
    SaveView(const SaveTable& saved, uint32_t version, Log log) : saved_(saved), version_(version), log_(log) {}
    SaveView(const SaveView&) = delete;

    [[nodiscard]] abi::Ref<abi::SavesApi> api();
    /// Only values that differ from the saved ones. One of no type is an erased key.
    [[nodiscard]] const SaveTable& changes() const { return changes_; }
    void drop_changes();

private:
    [[nodiscard]] abi::SaveValue find(std::string_view key) const;
    void get(const abi::SaveKey* key, abi::SaveValue* out) const;
    bool set(const abi::SaveKey* key, const abi::SaveValue* value);
    bool next_key(abi::SaveKey* key) const;
    [[nodiscard]] bool changed() const { return changes_.count() > 0; }
    void misfit(const abi::SaveKey* key);
    void versions(uint32_t* stored, uint32_t* current) const;
    void complain(std::string_view key, const char* problem);

    const SaveTable& saved_;
    uint32_t version_;
    Log log_;
    SaveTable changes_;
    int64_t added_keys_ = 0;
    int64_t added_size_ = 0;
    Buffer<uint32_t> complaints_;
};

} // namespace pipit::engine
