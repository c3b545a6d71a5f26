#pragma once

#include <cstdint>

namespace pipit {

/// An error means that the game is at fault, and fails `pipit test`.
enum class LogLevel : uint32_t { info, warning, error };

/// Sends printf-style lines to a sink, without allocating. A line is cut at 1,023 bytes.
class Log {
public:
    using Sink = void (*)(void* self, LogLevel level, const char* line);

    /// Discards what it is given.
    Log() = default;
    Log(Sink sink, void* self) : sink_(sink), self_(self) {}

    [[gnu::format(printf, 2, 3)]] void info(const char* pattern, ...) const;
    /// For what is odd but may not be the game's fault. It does not fail `pipit test`.
    [[gnu::format(printf, 2, 3)]] void warning(const char* pattern, ...) const;
    /// For a fault of the game's. The game goes on, but `pipit test` fails.
    [[gnu::format(printf, 2, 3)]] void error(const char* pattern, ...) const;

private:
    Sink sink_ = nullptr;
    void* self_ = nullptr;
};

} // namespace pipit
