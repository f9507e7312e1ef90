#pragma once

#include <cstdint>
#include <optional>

#include "sim/scene/scene.hpp"

namespace spume {

class Archive;

// A time at which a run stops stepping to write something.
struct Stop {
    double time = 0;
    bool sample = false;
    bool frame = false;
    std::vector<std::size_t> spectra{};  // of the field, as indices into Scene::spectra
};

// The stops of a run, from time 0 to its end. Samples keep to an even time base; the end has a frame and
// spectra too. A step much shorter than the rest excites sound waves, so a frame that close to a
// sample or the end is taken with it. A spectrum waits for a stop, and so leaves the steps as they are.
class Timetable {
  public:
    explicit Timetable(const Scene& scene);

    std::optional<Stop> next();
    // Takes the end away.
    void run_on();
    // s: stops are at least this far apart, but for the end.
    double leeway() const { return frame_leeway_; }

    // For a checkpoint. The end may have moved in between.
    void save(Archive& archive) const;
    void restore(const Archive& archive, double time);

  private:
    struct Periodic {
        double interval = 0;  // 0 for none
        std::uint64_t count = 0;

        double time() const;
    };

    double end_;
    double frame_leeway_;  // s
    Periodic samples_;
    Periodic frames_;
    std::vector<Periodic> spectra_;
    bool ended_ = false;
};

}  // namespace spume
