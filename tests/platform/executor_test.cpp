#include "platform/common/executor.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

namespace pipit::platform {
namespace {

TEST(Executor, RunsEachJobOnceOnAnyNumberOfThreads) {
    for (const uint32_t threads : {1, 2, 5}) {
        Executor executor(threads);
        ASSERT_EQ(executor.api().call(&abi::ExecutorApi::workers), threads);
        for (uint32_t round = 0; round < 2000; ++round) {
            std::vector<uint32_t> marks(round % 40);
            const abi::ExecutorApi::Job job = [](void* list, uint32_t index, uint32_t worker) {
                static_cast<uint32_t*>(list)[index] += 100 + worker;
            };
            executor.api().call(&abi::ExecutorApi::for_each, round % 40, job, marks.data());
            for (const uint32_t mark : marks) ASSERT_LT(mark - 100, threads);
        }
    }
}

TEST(Executor, WakesSleepingWorkers) {
    Executor executor(3);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    // Each job waits for the others, so this returns only if all three threads take one.
    std::atomic<int> arrived = 0;
    const abi::ExecutorApi::Job meet = [](void* counter, uint32_t, uint32_t) {
        auto& count = *static_cast<std::atomic<int>*>(counter);
        for (++count; count < 3;) std::this_thread::yield();
    };
    executor.api().call(&abi::ExecutorApi::for_each, 3u, meet, &arrived);
    EXPECT_EQ(arrived, 3);
}

} // namespace
} // namespace pipit::platform
