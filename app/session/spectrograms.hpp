#pragma once

#include <memory>
#include <span>

#include "sim/analysis/sample.hpp"
#include "sim/analysis/spectra/power.hpp"
#include "sim/core/stopwatch.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// The spectrograms of a scene's probes, from the samples that the drawing thread has.
class Spectrograms {
  public:
    // While samples keep coming, it takes a twentieth of the time at most.
    void update(const std::shared_ptr<const Scene>& scene, std::span<const Sample> history, bool is_playing);

    // `index` is into Scene::spectra. Null until there are samples enough.
    const PowerMap* map(std::size_t index) const { return maps_.at(index).get(); }

  private:
    std::shared_ptr<const Scene> scene_;
    std::size_t samples_ = 0;
    std::vector<std::unique_ptr<PowerMap>> maps_;
    Stopwatch age_;
    double cost_ = 0;
};

}  // namespace spume
