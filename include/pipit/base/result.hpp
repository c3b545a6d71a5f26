#pragma once

#include <optional>
#include <string>
#include <utility>

namespace pipit {

/// Why something failed. The message names the file, the cause and the fix.
struct Error {
    std::string message;
};

/// A value, or the error that prevented it. Test it before taking the value.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    /// True if it holds a value.
    explicit operator bool() const { return value_.has_value(); }
    /// Nothing checks that there is a value.
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }
    /// Its message is empty if there is a value.
    [[nodiscard]] const Error& error() const { return error_; }

private:
    std::optional<T> value_;
    Error error_;
};

/// Success, written `{}`, or an error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)), failed_(true) {}

    /// True for success.
    explicit operator bool() const { return !failed_; }
    [[nodiscard]] const Error& error() const { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

} // namespace pipit
