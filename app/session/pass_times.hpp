#pragma once

#include <algorithm>

#include "sim/schemes/submitter.hpp"

namespace spume {

// The time of each pass in an average step, over the recent submissions that were timed.
class PassTimes {
  public:
    void add(const std::vector<PassTime>& times, std::uint64_t steps) {
        constexpr double kept = 0.97;
        steps_ = kept * steps_ + static_cast<double>(steps);
        for (PassTime& sum : sums_) sum.seconds *= kept;
        for (const PassTime& time : times) add_time(sums_, time);
    }

    // The longest first.
    std::vector<PassTime> per_step() const {
        if (steps_ == 0) return {};
        std::vector<PassTime> times = sums_;
        for (PassTime& time : times) time.seconds /= steps_;
        std::ranges::sort(times, std::greater{}, &PassTime::seconds);
        return times;
    }

  private:
    std::vector<PassTime> sums_;
    double steps_ = 0;
};

}  // namespace spume
