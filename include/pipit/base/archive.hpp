#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <pipit/base/buffer.hpp>

namespace pipit {

namespace abi {
struct Module;
}

static_assert(std::endian::native == std::endian::little, "Archive copies numbers as they lie in memory");

/// Where a field's bytes start in a saved state, and where the source lists it.
struct FieldMark {
    const char* file;
    uint32_t line;
    uint32_t argument; ///< Counted from 0 within its `archive(...)` call.
    uint32_t offset;
};

/// Saves or loads the fields that it is called with, so one function serves both: `archive(position, score)`.
///
/// It takes numbers, enums, arrays, `std::string`, `vector`, `optional`, `pair`, and types that have a
/// `state(Archive&)` function. The bytes are the same on every CPU: fixed-width little-endian values, 32-bit
/// counts, one form of NaN and no padding. `size_t` has no fixed width, so keep it out of state.
class Archive {
public:
    /// Saves to the end of `out`. With `marks`, it also notes where each field came from.
    explicit Archive(Buffer<std::byte>& out, Buffer<FieldMark>* marks = nullptr) : out_(&out), marks_(marks) {}
    /// Loads from `in`. `owner` is that of the game which is being loaded, if one is.
    explicit Archive(std::span<const std::byte> in, abi::Module* owner = nullptr) : in_(in), owner_(owner) {}

    /// The first argument of a call, which picks up the caller's file and line.
    class Field {
    public:
        template <class T>
        Field(T& field, const char* file = __builtin_FILE(), uint32_t line = __builtin_LINE())
            : address_(&field),
              visit_([](Archive& archive, void* address) { archive.visit(*static_cast<T*>(address)); }),
              file_(file),
              line_(line) {}

    private:
        friend Archive;
        void* address_;
        void (*visit_)(Archive&, void*);
        const char* file_;
        uint32_t line_;
    };

    /// Saves or loads each field in turn. No names are stored, so a load needs the same fields in the same order.
    template <class... Rest>
    void operator()(Field first, Rest&... rest) {
        uint32_t argument = 0;
        mark(first, argument);
        first.visit_(*this, first.address_);
        ((mark(first, ++argument), visit(rest)), ...);
    }

    /// Lists the parts of a small value, such as a vector. Messages name the field that holds it.
    template <class... Parts>
    void parts(Parts&... part) {
        (visit(part), ...);
    }

    /// False while saving. After a load, use it to make again what is not state.
    [[nodiscard]] bool loading() const { return out_ == nullptr; }
    /// True if a load has used every byte and met nothing wrong.
    [[nodiscard]] bool finished() const { return !failed_ && in_.empty(); }
    /// True once a load has run out of bytes, or `fail` has been called.
    [[nodiscard]] bool failed() const { return failed_; }
    /// While a game's state loads, where a field such as a `Map` finds its asset again. Otherwise null.
    [[nodiscard]] abi::Module* owner() const { return owner_; }
    /// Rejects the data being loaded. Later fields are left as they are.
    void fail() { failed_ = true; }

private:
    template <class T>
    static constexpr bool is_whole_number =
        std::is_enum_v<T> || (std::is_integral_v<T> && !std::is_same_v<T, bool> && !std::is_same_v<T, long> &&
                              !std::is_same_v<T, unsigned long>);

    void mark(const Field& field, uint32_t argument) {
        if (marks_) marks_->push_back({field.file_, field.line_, argument, static_cast<uint32_t>(out_->size())});
    }

    void bytes(void* data, size_t size) {
        if (size == 0) return;
        if (out_) {
            std::memcpy(out_->extend(size), data, size);
        } else if (failed_ || size > in_.size()) {
            fail();
        } else {
            std::memcpy(data, in_.data(), size);
            in_ = in_.subspan(size);
        }
    }

    /// Stores `field` as a `Stored`.
    template <class Stored, class T>
    void visit_as(T& field, Stored stored) {
        bytes(&stored, sizeof stored);
        if (loading() && !failed_) field = static_cast<T>(stored);
    }

    template <class T>
    void visit(T& field) {
        if constexpr (is_whole_number<T>) {
            bytes(&field, sizeof field);
        } else if constexpr (std::is_same_v<T, bool>) {
            visit_as<uint8_t>(field, field);
        } else if constexpr (std::is_integral_v<T>) { // `long` has 32 bits on some targets
            visit_as<int64_t>(field, static_cast<int64_t>(field));
        } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
            visit_as<T>(field, __builtin_isnan(field) ? std::numeric_limits<T>::quiet_NaN() : field);
        } else {
            static_assert(!std::is_pointer_v<T>, "state cannot hold a pointer: keep a handle or an index instead");
            static_assert(
                std::is_pointer_v<T> || requires { field.state(*this); },
                "give this type a function `void state(pipit::Archive& archive)` that lists its fields");
            field.state(*this);
        }
    }

    template <class T>
    void visit_each(T* first, size_t count) {
        if constexpr (is_whole_number<T>) {
            bytes(first, count * sizeof(T));
        } else {
            for (size_t i = 0; i < count; ++i) visit(first[i]);
        }
    }

    /// A loaded list grows only as its elements arrive, so a damaged count cannot ask for much memory.
    template <class List>
    void visit_list(List& list) {
        using T = typename List::value_type;
        auto count = static_cast<uint32_t>(list.size());
        visit(count);
        if (count > list.size() && count > in_.size()) fail();
        if (failed_) return;
        if (is_whole_number<T> || count < list.size()) list.resize(count);
        if constexpr (is_whole_number<T>) {
            visit_each(list.data(), count);
        } else {
            for (size_t i = 0; i < count && !failed_; ++i) {
                if (i == list.size()) list.emplace_back();
                if constexpr (std::is_same_v<T, bool>) {
                    bool bit = list[i];
                    visit(bit);
                    list[i] = bit;
                } else {
                    visit(list[i]);
                }
            }
        }
    }

    template <class T, size_t count>
    void visit(T (&array)[count]) {
        visit_each(array, count);
    }
    template <class T, size_t count>
    void visit(std::array<T, count>& array) {
        visit_each(array.data(), count);
    }
    template <class T>
    void visit(std::vector<T>& list) {
        visit_list(list);
    }
    void visit(std::string& text) { visit_list(text); }
    template <class A, class B>
    void visit(std::pair<A, B>& pair) {
        parts(pair.first, pair.second);
    }
    template <class T>
    void visit(std::optional<T>& optional) {
        bool present = optional.has_value();
        visit(present);
        if (!present) return optional.reset();
        visit(optional ? *optional : optional.emplace());
    }

    Buffer<std::byte>* out_ = nullptr;
    Buffer<FieldMark>* marks_ = nullptr;
    std::span<const std::byte> in_;
    abi::Module* owner_ = nullptr;
    bool failed_ = false;
};

} // namespace pipit
