// What libc++'s headers leave to its library, for strings, hash tables, sorting and shared pointers.

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <unordered_map>

// NOLINTBEGIN(readability-identifier-naming): libc++ names these.

template class std::basic_string<char>;
template std::string std::operator+ <char, std::char_traits<char>, std::allocator<char>>(const char*, const string&);

_LIBCPP_BEGIN_NAMESPACE_STD

namespace {

template <class Number>
string printed(const char* pattern, Number number) {
    char text[320]; // The largest double has 309 digits before its point.
    return {text, static_cast<size_t>(snprintf(text, sizeof text, pattern, number))};
}

/// Where the standard throws, this ends the program, as an exception that nothing catches would.
template <class Number, class Parse, class... Base>
Number parsed(Parse parse, const string& text, size_t* used, Base... base) {
    char* end = nullptr;
    errno = 0;
    const auto number = parse(text.c_str(), &end, base...);
    if (end == text.c_str() || errno == ERANGE || (is_integral_v<Number> && static_cast<Number>(number) != number))
        __libcpp_verbose_abort("'%s' is not a number, or is out of range", text.c_str());
    if (used) *used = static_cast<size_t>(end - text.c_str());
    return static_cast<Number>(number);
}

} // namespace

string to_string(int number) { return printed("%d", number); }
string to_string(unsigned number) { return printed("%u", number); }
string to_string(long number) { return printed("%ld", number); }
string to_string(unsigned long number) { return printed("%lu", number); }
string to_string(long long number) { return printed("%lld", number); }
string to_string(unsigned long long number) { return printed("%llu", number); }
string to_string(float number) { return printed("%f", number); }
string to_string(double number) { return printed("%f", number); }

int stoi(const string& text, size_t* used, int base) { return parsed<int>(strtol, text, used, base); }
long stol(const string& text, size_t* used, int base) { return parsed<long>(strtol, text, used, base); }
long long stoll(const string& text, size_t* used, int base) { return stol(text, used, base); }
unsigned long stoul(const string& text, size_t* used, int base) {
    return parsed<unsigned long>(strtoul, text, used, base);
}
unsigned long long stoull(const string& text, size_t* used, int base) { return stoul(text, used, base); }
float stof(const string& text, size_t* used) { return parsed<float>(strtof, text, used); }
double stod(const string& text, size_t* used) { return parsed<double>(strtod, text, used); }

size_t __next_prime(size_t least) {
    const auto is_prime = [](size_t number) {
        for (size_t factor = 2; factor <= number / factor; ++factor) {
            if (number % factor == 0) return false;
        }
        return number > 1;
    };
    while (least > 0 && !is_prime(least)) ++least;
    return least;
}

/// `std::sort` comes here for plain numbers in their natural order, and not with any other comparison.
template <class Less, class Iterator>
void __sort(Iterator first, Iterator last, Less) {
    sort(first, last, [](auto a, auto b) { return a < b; });
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a type.
#define SORT(Number) template void __sort<__less<Number>&, Number*>(Number*, Number*, __less<Number>&)
SORT(char);
SORT(signed char);
SORT(unsigned char);
SORT(short);
SORT(unsigned short);
SORT(int);
SORT(unsigned);
SORT(long);
SORT(unsigned long);
SORT(long long);
SORT(unsigned long long);
SORT(float);
SORT(double);

// Both counts are one less than the number of owners.
__shared_count::~__shared_count() = default;
__shared_weak_count::~__shared_weak_count() = default;

void __shared_weak_count::__release_weak() noexcept {
    if (atomic_ref(__shared_weak_owners_).fetch_sub(1) == 0) __on_zero_shared_weak();
}

__shared_weak_count* __shared_weak_count::lock() noexcept {
    const atomic_ref owners(__shared_owners_);
    for (long seen = owners; seen >= 0;) {
        if (owners.compare_exchange_weak(seen, seen + 1)) return this;
    }
    return nullptr;
}

const void* __shared_weak_count::__get_deleter(const type_info&) const noexcept { return nullptr; }

_LIBCPP_END_NAMESPACE_STD

// NOLINTEND(readability-identifier-naming)
