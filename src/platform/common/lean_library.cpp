// These take the place of the largest parts of libstdc++ that a game would link and never run. They are weak, so a game
// that needs more of those parts gets them whole.

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <mutex>

/// The library's own brings a demangler, to print the name of an exception's type.
[[gnu::weak]] void __gnu_cxx::__verbose_terminate_handler() {
    std::fputs("error: the game ended, with an exception that it did not catch or a call to std::terminate\n", stderr);
    std::abort();
}

/// For a mutex or a thread that the system refuses.
[[gnu::weak]] void std::__throw_system_error(int error) {
    std::fprintf(stderr, "error: the system refused a thread or a lock, with error %d\n", error);
    std::abort();
}
