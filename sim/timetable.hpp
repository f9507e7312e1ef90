#pragma once

#include <cstdint>
#include <optional>

#include "sim/scene/scene.hpp"

namespace spume {

// A time at which a run stops stepping to write something.
struct Stop {
    double time = 0;
    bool sample = false;
    bool frame = false;
};

// The stops of a run, from time 0 to its end. Samples keep to an even time base; the end has a frame too.
class Timetable {
  public:
    explicit Timetable(const Scene& scene) : end_(scene.time.end), output_(scene.output) {}

    std::optional<Stop> next();

  private:
    double end_;
    OutputSettings output_;
    std::uint64_t samples_ = 0;
    std::uint64_t frames_ = 0;
    bool ended_ = false;
};

}  // namespace spume
