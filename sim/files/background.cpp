#include "sim/files/background.hpp"

#include <chrono>
#include <utility>

namespace spume {

void Background::retire_finished() {
    for (auto next = pending_.begin(); next != pending_.end();) {
        const auto earlier = next++;
        if (earlier->wait_for(std::chrono::seconds(0)) == std::future_status::ready) retire(earlier);
    }
}

void Background::start(std::function<void()> task) {
    retire_finished();
    if (pending_.size() == most_pending_) retire(pending_.begin());
    pending_.push_back(std::async(std::launch::async, std::move(task)));
}

void Background::finish() {
    // If one throws, destroying the others waits for them.
    for (std::future<void>& task : std::exchange(pending_, {})) task.get();
}

// Waits for a task, removes it, and throws its error.
void Background::retire(Tasks::iterator task) {
    std::future<void> result = std::move(*task);
    pending_.erase(task);
    result.get();
}

}  // namespace spume
