#pragma once

#include <deque>

#include "sim/files/archive.hpp"

namespace spume {

// The means of some quantities over the last sampling interval, from their integrals over each leg.
template <class Value>
class RunningMean {
  public:
    // Until this is called, it is empty.
    void start(double time, double interval, std::vector<Value> first) {
        history_ = {{time, std::vector<Value>(first.size(), Value(0))}};
        interval_ = interval;
        first_ = std::move(first);
    }

    bool is_empty() const { return history_.empty(); }

    void add_leg(double end, std::vector<Value> integrals) {
        for (std::size_t index = 0; index < integrals.size(); ++index)
            integrals[index] += history_.back().sums[index];
        history_.push_back({end, std::move(integrals)});
        while (history_.size() > 2 && history_[1].time <= end - (1 - 1e-6) * interval_) history_.pop_front();
    }

    Value operator[](std::size_t index) const {
        const double seconds = history_.back().time - history_.front().time;
        return seconds > 0 ? (history_.back().sums[index] - history_.front().sums[index]) / seconds
                           : first_[index];
    }

    // As the blocks FAMILY.time and FAMILY.NAME.
    void save(Archive& archive, const std::string& family, const std::string& name) const {
        std::vector<double> times;
        std::vector<Value> sums;
        for (const Integrals& each : history_) {
            times.push_back(each.time);
            sums.insert(sums.end(), each.sums.begin(), each.sums.end());
        }
        archive.put_all(family + ".time", times);
        archive.put_all(family + '.' + name, sums);
    }

    void restore(const Archive& archive, const std::string& family, const std::string& name) {
        const auto times = archive.all<double>(family + ".time");
        const auto sums = archive.all<Value>(family + '.' + name, times.size() * first_.size());
        if (times.empty() != is_empty()) Archive::refuse(family + ".time");
        history_.clear();
        for (auto first = sums.begin(); const double time : times) {
            history_.push_back({time, {first, first + std::ssize(first_)}});
            first += std::ssize(first_);
        }
    }

  private:
    struct Integrals {
        double time = 0;
        std::vector<Value> sums;  // since the start
    };

    std::deque<Integrals> history_;
    double interval_ = 0;
    std::vector<Value> first_;
};

}  // namespace spume
