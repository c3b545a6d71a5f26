// What libc++'s headers leave to its library, for threads and clocks.

#include <pthread.h>
#include <sys/sysinfo.h>

#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <ctime>
#include <mutex>
#include <thread>
#include <utility>

// NOLINTBEGIN(readability-identifier-naming): libc++ names these.
_LIBCPP_BEGIN_NAMESPACE_STD

namespace {

chrono::nanoseconds time_on(clockid_t clock) {
    timespec time;
    clock_gettime(clock, &time);
    return chrono::seconds(time.tv_sec) + chrono::nanoseconds(time.tv_nsec);
}

timespec to_timespec(chrono::nanoseconds time) { return {time.count() / nano::den, time.count() % nano::den}; }

void check(int error, const char* what) {
    if (error != 0) __throw_system_error(error, what);
}

} // namespace

void __throw_system_error(int error, const char* what) { __libcpp_verbose_abort("%s: error %d", what, error); }

chrono::steady_clock::time_point chrono::steady_clock::now() noexcept { return time_point(time_on(CLOCK_MONOTONIC)); }

chrono::system_clock::time_point chrono::system_clock::now() noexcept {
    return time_point(duration_cast<duration>(time_on(CLOCK_REALTIME)));
}

time_t chrono::system_clock::to_time_t(const time_point& time) noexcept {
    return duration_cast<seconds>(time.time_since_epoch()).count();
}

mutex::~mutex() noexcept { pthread_mutex_destroy(&__m_); }
void mutex::lock() { pthread_mutex_lock(&__m_); }
bool mutex::try_lock() noexcept { return pthread_mutex_trylock(&__m_) == 0; }
void mutex::unlock() noexcept { pthread_mutex_unlock(&__m_); }

condition_variable::~condition_variable() { pthread_cond_destroy(&__cv_); }
void condition_variable::notify_one() noexcept { pthread_cond_signal(&__cv_); }
void condition_variable::notify_all() noexcept { pthread_cond_broadcast(&__cv_); }
void condition_variable::wait(unique_lock<mutex>& lock) noexcept {
    pthread_cond_wait(&__cv_, lock.mutex()->native_handle());
}

void condition_variable::__do_timed_wait(unique_lock<mutex>& lock,
                                         chrono::time_point<chrono::system_clock, chrono::nanoseconds> until) noexcept {
    const timespec time = to_timespec(until.time_since_epoch());
    pthread_cond_timedwait(&__cv_, lock.mutex()->native_handle(), &time);
}

thread::~thread() {
    if (joinable()) terminate();
}

void thread::join() { check(joinable() ? pthread_join(exchange(__t_, 0), nullptr) : EINVAL, "std::thread::join"); }
void thread::detach() { check(joinable() ? pthread_detach(exchange(__t_, 0)) : EINVAL, "std::thread::detach"); }
unsigned thread::hardware_concurrency() noexcept { return static_cast<unsigned>(get_nprocs()); }

void this_thread::sleep_for(const chrono::nanoseconds& time) {
    timespec left = to_timespec(time);
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

// It would hold what futures leave for a thread's exit.
__thread_struct::__thread_struct() : __p_(nullptr) {}
__thread_struct::~__thread_struct() {}

__thread_specific_ptr<__thread_struct>& __thread_local_data() {
    [[clang::no_destroy]] static __thread_specific_ptr<__thread_struct> data;
    return data;
}

_LIBCPP_END_NAMESPACE_STD
// NOLINTEND(readability-identifier-naming)
