#include <pipit/base/format.hpp>

#include <cstdarg>
#include <cstdio>

namespace pipit {

std::string format(const char* pattern, ...) {
    std::va_list arguments;
    va_start(arguments, pattern);
    const int size = std::vsnprintf(nullptr, 0, pattern, arguments);
    va_end(arguments);

    std::string text(size > 0 ? static_cast<size_t>(size) : 0, '\0');
    va_start(arguments, pattern);
    std::vsnprintf(text.data(), text.size() + 1, pattern, arguments);
    va_end(arguments);
    return text;
}

} // namespace pipit
