#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "app/session/worker.hpp"

namespace spume {

// A worker on a thread of its own. No call waits for the simulation.
class Session {
  public:
    // `wake` is called on that thread when there is something new to collect.
    explicit Session(SceneOptions options, std::function<void()> wake = [] {});
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    void open(const std::filesystem::path& path, bool play) {
        order([=](Worker& worker) { worker.open(path, play); });
    }
    void toggle_play() { order(&Worker::toggle_play); }
    void reset() { order(&Worker::reset); }
    void dismiss_error() { order(&Worker::dismiss_error); }
    void change(const std::string& assignment) {
        order([=](Worker& worker) { worker.change(assignment); });
    }
    void edit(const Worker::Edit& edit) {
        order([=](Worker& worker) { worker.edit(edit); });
    }
    void undo(int direction) {
        order([=](Worker& worker) { worker.undo(direction); });
    }
    void create(const std::string& text) {
        order([=](Worker& worker) { worker.create(text); });
    }
    void pause() { order(&Worker::pause); }
    void step(int direction) {
        order([=](Worker& worker) { worker.step(direction); });
    }
    // Of the seeks that are waiting, only the last is done.
    void seek(double time);
    void set_controls(const Controls& controls);

    // Updates `status` and `history`, and passes the new cloud, if any, to `take`; it is valid only during
    // that call. The next is packed only once this one is taken, so no time goes into clouds that nobody
    // sees.
    void collect(Status& status, std::vector<Sample>& history, const std::function<void(const Offer&)>& take);

  private:
    using Order = std::function<void(Worker&)>;

    void order(Order order);
    void serve(Worker worker);
    // These two need the lock.
    void call();
    Order next_order(Worker& worker);

    std::function<void()> wake_;
    std::atomic<int> seeks_ = 0;
    std::mutex mutex_;  // for all below
    std::condition_variable called_;
    bool is_called_ = false;
    bool is_closing_ = false;
    std::deque<Order> orders_;
    Controls controls_;
    Status status_;
    NewSamples samples_;
    std::optional<Offer> offer_;
    bool cloud_is_lent_ = false;
    std::thread thread_;
};

}  // namespace spume
