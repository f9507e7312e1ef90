#include "sim/recorder.hpp"

#include <algorithm>

#include "sim/geometry/surface.hpp"
#include "sim/scene/probe_columns.hpp"

namespace spume {

namespace {

// Whether fp32 would misplace a particle by more than about a thousandth of the spacing.
bool is_far_from_origin(const Scene& scene) {
    return std::max(glm::length(scene.domain.min), glm::length(scene.domain.max)) > 1e4 * scene.spacing;
}

}  // namespace

Recorder::Recorder(Simulation& simulation, const std::filesystem::path& folder)
    : simulation_(simulation), tables_(folder, probe_columns(simulation.scene()), simulation.sample()) {
    if (simulation.scene().output.frames_every > 0) {
        frames_.emplace(folder, simulation.state().memory().precision(),
                        is_far_from_origin(simulation.scene()));
        if (simulation.scene().has_moving_solids()) poses_.emplace(folder);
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
        record_solids();
        frames_->write([snapshot = simulation_.snapshot()] { return snapshot->decode(); });
    }
}

// Once, if none of them moves.
void Recorder::record_solids() {
    const Scene& scene = simulation_.scene();
    if (!frames_ || !std::exchange(solids_are_due_, poses_.has_value()) || scene.solids.empty()) return;
    const std::vector<Pose> poses = simulation_.poses();
    if (poses_) poses_->append(simulation_.time(), scene, poses);
    frames_->write_solids(
        [&scene, poses, time = simulation_.time()] { return solids_at(scene, poses, time); });
}

void Recorder::finish() {
    tables_.flush();
    if (frames_) frames_->finish();
}

}  // namespace spume
