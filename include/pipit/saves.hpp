#pragma once

#include <string_view>

#include <pipit/abi/saves.hpp>
#include <pipit/base/archive.hpp>

namespace pipit {

/// Values that outlast the run, by key. A value is a `bool`, a number, an enum, text, or anything else that `Archive`
/// takes. Changes show at once, and those of one tick reach the disk together, soon after it.
class Saves {
public:
    /// Values are archived in `scratch`. Without it, each `set` of such a value allocates.
    Saves(abi::Ref<abi::SavesApi> api, const abi::SaveStatus& status, Buffer<std::byte>* scratch)
        : api_(api), status_(status), scratch_(scratch) {}

    /// The value of `key`, or `fallback` if there is none. One that does not fit a `T` also logs an error.
    template <class T>
    [[nodiscard]] T get(std::string_view key, T fallback = {}) const {
        static_assert(!std::is_same_v<T, std::string_view>, "text is read as a std::string");
        const abi::SaveValue stored = read(key);
        if (stored.type == abi::SaveType::none) return fallback;
        T value = fallback;
        if (stored.type == type_of<T>() && decode(stored.bytes.span(), value)) return value;
        report_misfit(key);
        return fallback;
    }
    /// The same for text, so that a fallback can be a literal: `saves.get("name", "")`.
    [[nodiscard]] std::string get(std::string_view key, const char* fallback) const {
        return get<std::string>(key, fallback);
    }

    /// Stores a value. An unchanged one costs no write. False, with an error in the log, if it would pass a limit.
    template <class T>
    bool set(std::string_view key, T&& value) {
        using Plain = std::remove_cvref_t<T>;
        constexpr abi::SaveType type = type_of<Plain>();
        if constexpr (type == abi::SaveType::text) {
            return write(key, type, std::as_bytes(std::span(std::string_view(value))));
        } else if constexpr (type != abi::SaveType::blob) {
            auto wide = static_cast<Wide<Plain>>(value); // NOLINT(bugprone-signed-char-misuse): the sign is meant
            if constexpr (type == abi::SaveType::real) {
                if (__builtin_isnan(wide)) wide = std::numeric_limits<double>::quiet_NaN();
            }
            return write(key, type, std::as_bytes(std::span(&wide, 1)));
        } else if constexpr (std::is_const_v<std::remove_reference_t<T>>) {
            return set(key, Plain(value)); // `state` is not const.
        } else {
            Buffer<std::byte> own;
            Buffer<std::byte>& bytes = scratch_ ? *scratch_ : own;
            bytes.clear();
            Archive(bytes).parts(value);
            return write(key, type, bytes);
        }
    }

    /// True if `key` has a value, of any type.
    [[nodiscard]] bool has(std::string_view key) const { return read(key).type != abi::SaveType::none; }
    /// Removes a key, if it is there.
    void erase(std::string_view key) { write(key, abi::SaveType::none, {}); }
    /// Every key, in the order of their bytes.
    [[nodiscard]] std::vector<std::string> keys() const;

    /// True while a change is not yet safe on the disk.
    [[nodiscard]] bool pending() const;
    /// Why changes are not reaching the disk, if they are not.
    [[nodiscard]] SaveError error() const { return status_.error; }
    /// Whether a file was found damaged at launch.
    [[nodiscard]] SaveDamage damage() const { return status_.damage; }

private:
    template <class T>
    using Wide = std::conditional_t<std::is_same_v<T, bool>, uint8_t,
                                    std::conditional_t<std::is_floating_point_v<T>, double, int64_t>>;

    template <class T>
    static constexpr abi::SaveType type_of() {
        if (std::is_same_v<T, bool>) return abi::SaveType::boolean;
        if (std::is_integral_v<T> || std::is_enum_v<T>) return abi::SaveType::integer;
        if (std::is_floating_point_v<T>) return abi::SaveType::real;
        return std::is_convertible_v<T, std::string_view> ? abi::SaveType::text : abi::SaveType::blob;
    }

    template <class T>
    static bool decode(std::span<const std::byte> bytes, T& value) {
        Archive archive(bytes);
        if constexpr (type_of<T>() == abi::SaveType::text) {
            value.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
            return true;
        } else if constexpr (type_of<T>() == abi::SaveType::blob) {
            archive.parts(value);
            return archive.finished();
        } else {
            Wide<T> wide{};
            archive.parts(wide);
            value = static_cast<T>(wide);
            return archive.finished() && (std::is_floating_point_v<T> || static_cast<Wide<T>>(value) == wide);
        }
    }

    // `pipit build` knows that a game saves by its use of `write`, so that stays out of line.
    [[nodiscard]] abi::SaveValue read(std::string_view key) const;
    bool write(std::string_view key, abi::SaveType type, std::span<const std::byte> bytes);
    void report_misfit(std::string_view key) const;

    abi::Ref<abi::SavesApi> api_;
    const abi::SaveStatus& status_;
    Buffer<std::byte>* scratch_;
};

} // namespace pipit
