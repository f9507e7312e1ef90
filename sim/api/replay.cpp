#include "sim/api/replay.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/core/message.hpp"
#include "sim/files/run_files.hpp"
#include "sim/files/text_file.hpp"
#include "sim/io/pose_table.hpp"
#include "sim/io/sample_tables.hpp"
#include "sim/io/spectrum_tables.hpp"
#include "sim/io/summary.hpp"
#include "sim/io/vtk.hpp"
#include "sim/io/vtkhdf.hpp"
#include "sim/scene/probe_columns.hpp"
#include "sim/scene_file/load.hpp"

namespace spume {

namespace {

Scene load_run_scene(const std::filesystem::path& folder, const std::vector<std::string>& overrides) {
    if (!std::filesystem::exists(folder / run_files::scene)) {
        scene_file::refuse(folder.string(),
                           fmt::format("this holds no run, since there is no {} in it; give a "
                                       "folder that `spume run` wrote",
                                       run_files::scene));
    }
    for (const std::string& assignment : overrides) {
        if (assignment.starts_with("view") || assignment.starts_with("compute")) continue;
        scene_file::refuse("--set " + scene_file::excerpt(assignment),
                           "a run that is on disk cannot be changed; set only keys under view");
    }
    return load_scene(folder / run_files::scene, overrides);
}

// Empty if the frame lacks it, or has it in another form.
std::span<const double> stored(Quantity quantity, const Frame& frame) {
    if (quantity == Quantity::pressure) return frame.pressure;
    return quantity == Quantity::density ? frame.density : frame.array(name_of(quantity));
}

double value_of(Quantity quantity, const Frame& frame, std::span<const double> values, std::size_t particle) {
    if (quantity == Quantity::speed) return glm::length(frame.velocity[particle]);
    if (quantity == Quantity::material) return frame.material[particle];
    return values[particle];
}

}  // namespace

bool has_frames(const std::filesystem::path& folder) {
    return exists(folder / run_files::frame_list) || exists(folder / run_files::frame_file);
}

Replay::Replay(std::filesystem::path folder, const std::vector<std::string>& overrides,
               OpenBackend open_backend)
    : folder_(std::move(folder)),
      scene_(load_run_scene(folder_, overrides)),
      open_backend_(std::move(open_backend)) {
    scene_.name = std::filesystem::weakly_canonical(folder_).filename().string();
    if (!refresh()) {
        scene_file::refuse(folder_.string(),
                           scene_.output.frames_every > 0
                               ? "the run has no frames yet; try again once it has written one"
                               : "the run has no frames; repeat it with output.frames_every above 0");
    }
}

std::size_t Replay::frame_nearest(double time) const {
    const auto distance = [time](const PvdEntry& entry) { return std::abs(entry.time - time); };
    return static_cast<std::size_t>(std::ranges::min_element(frames_, {}, distance) - frames_.begin());
}

bool Replay::refresh() {
    if (!has_frames(folder_)) return false;
    std::vector<PvdEntry> listed;
    if (scene_.output.format == FrameFormat::vtu) {
        listed = read_pvd(folder_ / run_files::frame_list);
    } else {
        for (const double time : vtkhdf::read_times(folder_ / run_files::frame_file))
            listed.push_back({time, std::string(run_files::frame_file)});
    }
    if (listed.empty() || listed.size() == frames_.size()) return false;
    std::vector<double> times(listed.size());
    std::ranges::transform(listed, times.begin(), &PvdEntry::time);
    poses_ = scene_.has_moving_solids() ? read_poses(folder_, scene_, times)
                                        : std::vector<std::vector<Pose>>(times.size());
    line_nodes_ =
        scene_.has_lines() ? read_line_nodes(folder_, times) : std::vector<std::vector<Vec3>>(times.size());
    frames_ = std::move(listed);
    loaded_.reset();
    return true;
}

std::vector<Sample> Replay::read_samples() const {
    return read_sample_tables(folder_, probe_columns(scene_), scene_.is_implicit());
}

std::vector<EnergySpectrum> Replay::read_spectra(const Spectrum& of_field) const {
    return read_energy_table(spectrum_file(folder_, of_field.name, run_files::table_suffix));
}

std::string Replay::stop_message() const {
    const std::filesystem::path file = folder_ / run_files::summary;
    return std::filesystem::exists(file) ? stop_message_in(read_file(file)) : "";
}

Frame Replay::read_fluid(std::size_t frame) const {
    const std::filesystem::path file = folder_ / frames_.at(frame).file;
    Frame fluid = scene_.output.format == FrameFormat::vtu ? read_vtu(file) : vtkhdf::read_frame(file, frame);
    fluid.time = frames_[frame].time;
    if (std::ranges::any_of(fluid.material,
                            [&](std::uint32_t material) { return material >= scene_.materials.size(); }))
        scene_file::refuse(
            file.string(),
            "it has a material that the run's scene lacks; repeat the run, or restore its scene.yaml");
    return fluid;
}

std::shared_ptr<const SolidsFrame> Replay::loaded_solids(double time) const {
    if (scene_.solids.empty()) return nullptr;
    // While the run goes on, they may be a frame behind the fluid.
    const std::vector<PvdEntry> listed = read_pvd(folder_ / run_files::solids_list);
    const auto nearest = std::ranges::min_element(
        listed, {}, [&](const PvdEntry& entry) { return std::abs(entry.time - time); });
    std::optional<SolidsFrame> solids =
        listed.empty() ? std::nullopt : read_loaded_solids(folder_ / nearest->file);
    if (!solids)
        scene_file::refuse(folder_.string(),
                           "the run has no pressure on its solids; repeat it with output.wall_loads: true");
    return std::make_shared<SolidsFrame>(std::move(*solids));
}

Cloud Replay::cloud(std::size_t frame, const CloudRequest& request) {
    if (loaded_ != frame) frame_ = read_fluid(frame);
    loaded_ = frame;
    const bool is_in_frame = request.quantity == Quantity::speed || request.quantity == Quantity::material ||
                             !stored(request.quantity, frame_).empty();
    Cloud cloud = is_in_frame ? cloud_from_frame(request) : cloud_from_backend(request);
    cloud.poses = poses_[frame];
    cloud.line_nodes = line_nodes_[frame];
    if (request.has_wall_loads) cloud.solids = loaded_solids(frame_.time);
    return cloud;
}

Cloud Replay::cloud_from_frame(const CloudRequest& request) {
    Cloud cloud{
        .time = frame_.time, .quantity = request.quantity, .origin = scene_.origin(), .ids = frame_.id};
    const std::span<const double> temperature = frame_.array("temperature");
    const std::span<const double> values = stored(request.quantity, frame_);
    dots_.resize(frame_.id.size());
    for (std::size_t i = 0; i < dots_.size(); ++i) {
        dots_[i] = {frame_.position[i] - cloud.origin, value_of(request.quantity, frame_, values, i)};
        if (frame_.id[i] != request.watched) continue;
        cloud.watched = {
            frame_.id[i],       frame_.position[i],
            frame_.velocity[i], frame_.pressure[i],
            frame_.density[i],  temperature.empty() ? std::nullopt : std::optional(temperature[i])};
    }
    cloud.dots = dots_;
    return cloud;
}

Cloud Replay::cloud_from_backend(const CloudRequest& request) {
    if (!backend_) backend_ = open_backend();
    Geometry fluid_alone{.origin = scene_.origin()};
    take_fluid_from(frame_, scene_, fluid_alone);
    Scene bare = scene_;
    bare.solids.clear();
    bare.links.clear();
    bare.probes.clear();
    bare.outlets.clear();
    for (Inlet& inlet : bare.inlets) inlet.carrier.reset();
    return simulation_.emplace(bare, std::move(fluid_alone), *backend_).cloud(request);
}

}  // namespace spume
