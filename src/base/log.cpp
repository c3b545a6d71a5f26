#include <pipit/base/log.hpp>

#include <cstdarg>
#include <cstdio>

namespace pipit {
namespace {

[[gnu::format(printf, 4, 0)]] void write(Log::Sink sink, void* self, LogLevel level, const char* pattern,
                                         std::va_list arguments) {
    if (!sink) return;
    char line[1024];
    std::vsnprintf(line, sizeof line, pattern, arguments);
    sink(self, level, line);
}

} // namespace

void Log::info(const char* pattern, ...) const {
    std::va_list arguments;
    va_start(arguments, pattern);
    write(sink_, self_, LogLevel::info, pattern, arguments);
    va_end(arguments);
}

void Log::warning(const char* pattern, ...) const {
    std::va_list arguments;
    va_start(arguments, pattern);
    write(sink_, self_, LogLevel::warning, pattern, arguments);
    va_end(arguments);
}

void Log::error(const char* pattern, ...) const {
    std::va_list arguments;
    va_start(arguments, pattern);
    write(sink_, self_, LogLevel::error, pattern, arguments);
    va_end(arguments);
}

} // namespace pipit
