#include <pipit/saves.hpp>

#include <pipit/base/math.hpp>

namespace pipit {

using abi::SavesApi;

std::vector<std::string> Saves::keys() const {
    std::vector<std::string> all;
    for (abi::SaveKey key; api_ && api_.call(&SavesApi::next_key, &key);) all.emplace_back(key.data, key.count);
    return all;
}

bool Saves::pending() const { return status_.pending != 0 || (api_ && api_.call(&SavesApi::changed)); }

abi::SaveValue Saves::read(std::string_view key) const {
    const abi::SaveKey name = abi::array_of(key);
    abi::SaveValue value;
    if (api_) api_.call(&SavesApi::get, &name, &value);
    return value;
}

// `pipit build` looks for this symbol to learn that a game saves.
[[gnu::noinline]] bool Saves::write(std::string_view key, abi::SaveType type, std::span<const std::byte> bytes) {
    const abi::SaveKey name = abi::array_of(key);
    // A size past 32 bits must not wrap round to one within the limit.
    const abi::SaveValue value{type, abi::array_of(bytes.first(min<size_t>(bytes.size(), abi::max_save_size)))};
    return api_ && api_.call(&SavesApi::set, &name, &value);
}

void Saves::report_misfit(std::string_view key) const {
    const abi::SaveKey name = abi::array_of(key);
    api_.call(&SavesApi::misfit, &name);
}

} // namespace pipit
