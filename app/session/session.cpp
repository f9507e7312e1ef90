#include "app/session/session.hpp"

#include <utility>

namespace spume {

Session::Session(SceneOptions options, std::function<void()> wake)
    : wake_(std::move(wake)), thread_(&Session::serve, this, Worker(std::move(options))) {}

Session::~Session() {
    {
        const std::scoped_lock lock(mutex_);
        is_closing_ = true;
        call();
    }
    thread_.join();
}

void Session::call() {
    is_called_ = true;
    called_.notify_one();
}

void Session::order(Order order) {
    const std::scoped_lock lock(mutex_);
    orders_.push_back(std::move(order));
    status_.busy = true;
    call();
}

void Session::seek(double time) {
    const int number = ++seeks_;
    order([this, number, time](Worker& worker) {
        if (number == seeks_) worker.seek(time);
    });
}

void Session::set_controls(const Controls& controls) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(controls_, controls) != controls) call();
}

void Session::collect(Status& status, std::vector<Sample>& history,
                      const std::function<void(const Offer&)>& take) {
    std::unique_lock lock(mutex_);
    status = status_;
    NewSamples all{.samples = std::move(history)};
    samples_.move_to(all);
    history = std::move(all.samples);
    const std::optional<Offer> offer = std::exchange(offer_, std::nullopt);
    if (!offer) return;
    // The worker steps on meanwhile.
    cloud_is_lent_ = true;
    lock.unlock();
    take(*offer);
    lock.lock();
    cloud_is_lent_ = false;
    call();
}

void Session::serve(Worker worker) {
    std::unique_lock lock(mutex_);
    while (!is_closing_) {
        is_called_ = false;
        worker.set_controls(controls_);
        const Order order = next_order(worker);
        lock.unlock();
        if (order) order(worker);
        const bool file_has_changed = !order && worker.work();

        lock.lock();
        if (file_has_changed) orders_.emplace_back(&Worker::reload);
        if (!offer_ && !cloud_is_lent_) {
            lock.unlock();
            const std::optional<Offer> offer = worker.make_offer();
            lock.lock();
            offer_ = offer;
        }
        worker.report(status_, samples_);
        status_.busy = status_.busy || !orders_.empty();
        if (order || offer_) wake_();
        called_.wait_until(lock, worker.next_due(),
                           [this] { return is_called_ || (!orders_.empty() && !cloud_is_lent_); });
    }
}

Session::Order Session::next_order(Worker& worker) {
    if (orders_.empty() || cloud_is_lent_) return nullptr;
    if (offer_) worker.take_back(*offer_);
    offer_.reset();
    Order order = std::move(orders_.front());
    orders_.pop_front();
    return order;
}

}  // namespace spume
