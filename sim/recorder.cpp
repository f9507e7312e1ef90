#include "sim/recorder.hpp"

#include <algorithm>

#include "sim/scene/probe_columns.hpp"

namespace spume {

namespace {

// Whether fp32 would misplace a particle by more than about a thousandth of the spacing.
bool is_far_from_origin(const Scene& scene) {
    return std::max(glm::length(scene.domain.min), glm::length(scene.domain.max)) > 1e4 * scene.spacing;
}

}  // namespace

Recorder::Recorder(Simulation& simulation, const std::filesystem::path& folder)
    : simulation_(simulation),
      tables_(folder, probe_columns(simulation.scene()), simulation.scene().is_implicit()) {
    if (simulation.scene().output.frames_every > 0) {
        frames_.emplace(folder, simulation.state().memory().precision(),
                        is_far_from_origin(simulation.scene()));
    }
}

void Recorder::record(const Stop& stop) {
    if (stop.sample) {
        const Sample sample = simulation_.sample();
        max_density_error_ = std::max(max_density_error_, sample.totals.max_density_error);
        tables_.append(sample);
    }
    // meshio cannot read a frame without particles.
    if (stop.frame && frames_ && simulation_.particles() > 0) {
        frames_->write([snapshot = simulation_.snapshot()] { return snapshot->decode(); });
    }
}

void Recorder::finish() {
    tables_.flush();
    if (frames_) frames_->finish();
}

}  // namespace spume
