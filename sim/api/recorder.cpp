#include "sim/api/recorder.hpp"

#include <algorithm>

#include "sim/analysis/walls/wall_map.hpp"
#include "sim/files/run_files.hpp"
#include "sim/geometry/surface.hpp"
#include "sim/io/checkpoint_files.hpp"
#include "sim/scene/probe_columns.hpp"

namespace spume {

// Far from the origin, fp32 would misplace a particle by more than about a thousandth of the spacing.
VtuPrecision frame_precision(const Scene& scene, Precision of_run) {
    const bool is_far =
        std::max(glm::length(scene.domain.min), glm::length(scene.domain.max)) > 1e4 * scene.spacing;
    return {.points = is_far ? Precision::fp64 : of_run, .fields = of_run};
}

Recorder::Recorder(Simulation& simulation, const std::filesystem::path& folder, const Archive* checkpoint)
    : simulation_(simulation), folder_(folder) {
    const Scene& scene = simulation.scene();
    const bool is_first = simulation.ranks().is_first();
    if (checkpoint == nullptr) {
        const Sample first = simulation.sample();
        if (is_first) tables_.emplace(folder, probe_columns(scene), first);
    } else if (is_first) {
        restore_table(folder, run_files::probes, *checkpoint);
        restore_table(folder, run_files::totals, *checkpoint);
        tables_.emplace(folder);
    }
    if (checkpoint != nullptr) max_density_error_ = checkpoint->get<double>("max_density_error");
    if (scene.output.frames_every == 0) return;
    // A run that began without has no peaks to go on from.
    maps_walls_ = scene.output.wall_loads && !scene.solids.empty() &&
                  (checkpoint == nullptr || checkpoint->has("walls.site"));
    frames_.emplace(folder, frame_precision(scene, simulation.precision()), scene.output.format,
                    simulation.ranks());
    if (checkpoint != nullptr) {
        lost_frames_ = frames_->restore(*checkpoint);
        solids_are_due_ = checkpoint->get<uint>("solids_are_due") != 0;
    }
    if (!is_first) return;
    if (checkpoint != nullptr) {
        if (scene.has_moving_solids()) restore_table(folder, run_files::poses, *checkpoint);
        if (scene.has_lines()) restore_table(folder, run_files::lines, *checkpoint);
    }
    const Start start = checkpoint != nullptr ? Start::at_end : Start::afresh;
    if (scene.has_moving_solids()) poses_.emplace(folder, start);
    if (scene.has_lines()) lines_.emplace(folder, start);
}

void Recorder::save(Archive& archive) {
    finish();
    archive.put("max_density_error", max_density_error_);
    archive.put("solids_are_due", uint{solids_are_due_});
    if (!tables_) return;
    save_table(folder_, run_files::probes, archive);
    save_table(folder_, run_files::totals, archive);
    if (poses_) save_table(folder_, run_files::poses, archive);
    if (lines_) save_table(folder_, run_files::lines, archive);
    if (frames_) frames_->save(archive);
}

void Recorder::record(const Stop& stop) {
    if (stop.sample) {
        const Sample sample = simulation_.sample();
        max_density_error_ = std::max(max_density_error_, sample.totals.max_density_error);
        if (tables_) tables_->append(sample);
    }
    if (frames_) frames_->list_pieced_frames();
    // meshio cannot read a frame without particles.
    if (stop.frame && frames_ && simulation_.particles() > 0) {
        FrameWriter& frames = *frames_;
        record_solids();
        frames.write([snapshot = simulation_.snapshot()] { return snapshot->decode(); });
    }
    if (!maps_walls_) return;
    simulation_.wall_map().read(simulation_.time());
    if (stop.sample || simulation_.scene().output.probes_every == 0)
        simulation_.wall_map().begin_row(simulation_.time());
}

// With every frame if a solid moves or has loads to show, and otherwise with the first frame only.
void Recorder::record_solids() {
    const Scene& scene = simulation_.scene();
    if (!frames_ || !std::exchange(solids_are_due_, scene.has_moving_solids() || maps_walls_) ||
        scene.solids.empty())
        return;
    const std::vector<Pose> poses = simulation_.poses();
    if (poses_) poses_->append(simulation_.time(), scene, poses);
    const std::vector<Vec3> nodes = simulation_.line_nodes();
    if (lines_) lines_->append(simulation_.time(), scene, nodes);
    SolidsFrame drawn = maps_walls_ ? simulation_.loaded_solids() : drawn_solids(scene);
    drawn.time = simulation_.time();
    frames_->write_solids([&scene, poses, nodes, drawn = std::move(drawn)]() mutable {
        return solids_at(std::move(drawn), scene, poses, nodes);
    });
}

void Recorder::finish() {
    if (tables_) tables_->flush();
    if (frames_) frames_->finish();
}

}  // namespace spume
