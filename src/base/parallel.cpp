#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace raygauge {

void parallelFor(size_t count, const std::function<void(size_t)>& body) {
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        try {
            for (size_t item = next++; item < count; item = next++) body(item);
        } catch (...) {
            next = count;
            throw;
        }
    };
    const size_t threads = std::min<size_t>(count, std::thread::hardware_concurrency());
    std::vector<std::future<void>> others;
    for (size_t thread = 1; thread < threads; ++thread) others.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& other : others) other.get();
}

}  // namespace raygauge
