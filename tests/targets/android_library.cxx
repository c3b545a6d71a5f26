// Part of a game, which uses each piece of the C++ library that is supplied without the NDK.

#include <algorithm>
#include <cassert>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <unordered_map>
#include <variant>
#include <vector>

std::string use_the_library() {
    static const std::string start = "sorted " + std::to_string(std::stoi("12") + std::stod("0.5"));
    std::vector<int> numbers{3, 1, 2};
    std::sort(numbers.begin(), numbers.end());
    std::deque<std::variant<int, float>> queue(numbers.begin(), numbers.end());
    std::stable_sort(queue.rbegin(), queue.rend());
    std::unordered_map<std::string, std::shared_ptr<int>> shared;
    for (int i = 0; i < 100; ++i) shared[std::to_string(i)] = std::make_shared<int>(i);
    const std::weak_ptr<int> weak = shared.at("42");
    std::map<int, std::function<int()>> sums{{0, [&] { return *weak.lock() + std::get<int>(queue[0]); }}};
    int sum = sums.at(0)();
    shared.clear();
    assert(!weak.lock());

    std::mutex mutex;
    std::condition_variable changed;
    std::once_flag once;
    std::string text = start;
    std::vector<std::thread> threads;
    for (int i = 0; i < 4; ++i) {
        threads.emplace_back([&] {
            thread_local std::string own(30, 'x');
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            std::call_once(once, [&] { text += " once"; });
            const std::lock_guard lock(mutex);
            sum += static_cast<int>(own.append("x").size());
            changed.notify_all();
        });
    }
    std::unique_lock lock(mutex);
    changed.wait_for(lock, std::chrono::seconds(5), [&] { return sum == 45 + 4 * 31; });
    lock.unlock();
    for (std::thread& thread : threads) thread.join();
    return text + " " + std::to_string(numbers[0]) + " " + std::to_string(std::lround(std::fmod(sum, 100.0)));
}
