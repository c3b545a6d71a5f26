#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace pipit {

/// An array of plain records that is refilled every frame. Unlike `std::vector`, it leaves new elements
/// uninitialised, starts on a cache line, and grows with room to spare, so that steady use never allocates.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Buffer() = default;
    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer() { ::operator delete(begin_, alignment); }

    [[nodiscard]] size_t size() const { return static_cast<size_t>(end_ - begin_); }
    [[nodiscard]] size_t capacity() const { return static_cast<size_t>(limit_ - begin_); }
    [[nodiscard]] bool empty() const { return end_ == begin_; }
    [[nodiscard]] T* data() { return begin_; }
    [[nodiscard]] const T* data() const { return begin_; }
    [[nodiscard]] T* begin() { return begin_; }
    [[nodiscard]] const T* begin() const { return begin_; }
    [[nodiscard]] T* end() { return end_; }
    [[nodiscard]] const T* end() const { return end_; }
    /// It must not be empty.
    [[nodiscard]] T& back() { return end_[-1]; }
    T& operator[](size_t index) { return begin_[index]; }
    const T& operator[](size_t index) const { return begin_[index]; }

    /// Keeps the memory.
    void clear() { end_ = begin_; }
    /// Makes room for exactly `count` elements, if there is less.
    void reserve(size_t count) {
        if (count > capacity()) reallocate(count);
    }
    /// New elements are uninitialised. Growing may move them all; shrinking keeps the memory.
    void resize(size_t count) {
        if (count > capacity()) [[unlikely]]
            reallocate(2 * count + 16);
        end_ = begin_ + count;
    }
    /// Adds `count` elements and returns the first.
    T* extend(size_t count) {
        resize(size() + count);
        return end_ - count;
    }
    void push_back(T value) {
        if (end_ == limit_) [[unlikely]]
            reallocate(2 * size() + 16);
        *end_++ = value;
    }

private:
    static constexpr std::align_val_t alignment{64};

    void swap(Buffer& other) noexcept {
        std::swap(begin_, other.begin_);
        std::swap(end_, other.end_);
        std::swap(limit_, other.limit_);
    }
    [[gnu::noinline]] void reallocate(size_t count) {
        const size_t used = size();
        T* moved = static_cast<T*>(::operator new(count * sizeof(T), alignment));
        if (used > 0) std::memcpy(moved, begin_, used * sizeof(T));
        ::operator delete(begin_, alignment);
        begin_ = moved;
        end_ = moved + used;
        limit_ = moved + count;
    }

    T* begin_ = nullptr;
    T* end_ = nullptr;
    T* limit_ = nullptr;
};

} // namespace pipit
