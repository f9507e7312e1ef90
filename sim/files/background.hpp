#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <list>

namespace spume {

// Runs tasks on other threads, a few at a time.
class Background {
  public:
    explicit Background(std::size_t most_pending) : most_pending_(most_pending) {}

    // Waits only if the most are pending. Throws the error of an earlier task that failed.
    void start(std::function<void()> task);
    // Throws the error of a task that has failed by now.
    void retire_finished();
    // Waits for every task, and throws the first error. The destructor waits too, but ignores errors.
    void finish();

  private:
    using Tasks = std::list<std::future<void>>;

    void retire(Tasks::iterator task);

    std::size_t most_pending_;
    Tasks pending_;
};

}  // namespace spume
