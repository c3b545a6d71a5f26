#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace pipit::tools {

void parallel_for(size_t count, const std::function<void(size_t)>& job) {
    std::vector<std::exception_ptr> failures(count);
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t index = next++; index < count; index = next++) {
            try {
                job(index);
            } catch (...) {
                failures[index] = std::current_exception();
                next = count;
            }
        }
    };
    std::vector<std::thread> threads;
    while (threads.size() + 1 < std::min<size_t>(count, std::thread::hardware_concurrency()))
        threads.emplace_back(work);
    work();
    for (std::thread& thread : threads) thread.join();
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

} // namespace pipit::tools
