#include "engine/storage/save_view.hpp"

#include <algorithm>

#include <pipit/base/hash.hpp>

namespace pipit::engine {
namespace {

bool exists(const abi::SaveValue& value) { return value.type != abi::SaveType::none; }

int64_t size_of(std::string_view key, const abi::SaveValue& value) {
    return exists(value) ? static_cast<int64_t>(key.size()) + value.bytes.count : 0;
}

} // namespace

abi::Ref<abi::SavesApi> SaveView::api() {
    static constexpr abi::SavesApi table{.get = abi::thunk<&SaveView::get>,
                                         .set = abi::thunk<&SaveView::set>,
                                         .next_key = abi::thunk<&SaveView::next_key>,
                                         .changed = abi::thunk<&SaveView::changed>,
                                         .misfit = abi::thunk<&SaveView::misfit>,
                                         .versions = abi::thunk<&SaveView::versions>};
    return {&table, this};
}

void SaveView::drop_changes() {
    changes_.clear();
    added_keys_ = added_size_ = 0;
}

abi::SaveValue SaveView::find(std::string_view key) const {
    const std::optional<abi::SaveValue> changed = changes_.find(key);
    return changed ? *changed : saved_.find(key).value_or(abi::SaveValue{});
}

void SaveView::get(const abi::SaveKey* key, abi::SaveValue* out) const { *out = find(text_of(*key)); }

bool SaveView::set(const abi::SaveKey* key, const abi::SaveValue* value) {
    const std::string_view name = text_of(*key);
    const abi::SaveValue before = find(name);
    if (same_value(before, *value)) return true;

    const int64_t added_keys = added_keys_ + exists(*value) - exists(before);
    const int64_t added_size = added_size_ + size_of(name, *value) - size_of(name, before);
    const char* problem = nullptr;
    if (name.empty() || name.size() > abi::max_save_key_size) {
        problem = "is not saved: a key has from 1 to 255 bytes";
    } else if (static_cast<int64_t>(saved_.count()) + added_keys > abi::max_save_keys) {
        problem = "is not saved: there can be at most 4,096 keys; put values that belong together in one";
    } else if (static_cast<int64_t>(saved_.size()) + added_size > abi::max_save_size) {
        problem = "is not saved: all keys and values together can take at most 4 MiB";
    }
    if (problem) {
        complain(name, problem);
        return false;
    }

    added_keys_ = added_keys;
    added_size_ = added_size;
    const bool as_saved = same_value(saved_.find(name).value_or(abi::SaveValue{}), *value);
    as_saved ? changes_.erase(name) : changes_.set(name, *value);
    return true;
}

bool SaveView::next_key(abi::SaveKey* key) const {
    for (std::string_view last = text_of(*key);;) {
        std::string_view next;
        for (const SaveTable* table : {&saved_, &changes_}) {
            const size_t index = table->after(last);
            if (index < table->count() && (next.empty() || (*table)[index].key < next)) next = (*table)[index].key;
        }
        *key = abi::array_of(next);
        if (next.empty() || exists(find(next))) return !next.empty();
        last = next;
    }
}

void SaveView::misfit(const abi::SaveKey* key) {
    complain(text_of(*key),
             "was saved as another type, or with other fields, so it is not read. Raise saves.version in game.toml, "
             "and convert it in `migrate`");
}

void SaveView::versions(uint32_t* stored, uint32_t* current) const {
    *stored = saved_.version;
    *current = version_;
}

void SaveView::complain(std::string_view key, const char* problem) {
    constexpr size_t most_complaints = 64;
    if (complaints_.size() == most_complaints || std::ranges::count(complaints_, name_id(key)) > 0) return;
    complaints_.push_back(name_id(key));
    log_.error("saves: '%.*s' %s", static_cast<int>(std::min<size_t>(key.size(), 64)), key.empty() ? "" : key.data(),
               problem);
}

} // namespace pipit::engine
