#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "sim/api/simulation.hpp"
#include "sim/io/vtk.hpp"

namespace spume {

bool has_frames(const std::filesystem::path& folder);

// Reads a run's folder, which the run may still be writing. It changes nothing there.
// What is missing or damaged gives Error(ExitCode::bad_input).
class Replay {
  public:
    // A quantity that the frames lack, such as vorticity, is worked out on a backend.
    using OpenBackend = std::function<std::unique_ptr<Backend>(const Scene&)>;

    // `overrides` are as for --set.
    Replay(std::filesystem::path folder, const std::vector<std::string>& overrides, OpenBackend open_backend);

    const Scene& scene() const { return scene_; }
    // There is at least one.
    const std::vector<PvdEntry>& frames() const { return frames_; }
    std::size_t frame_nearest(double time) const;
    // Looks for frames that were written since, and says whether the list has changed.
    bool refresh();

    std::vector<Sample> read_samples() const;
    std::vector<EnergySpectrum> read_spectra(const Spectrum& of_field) const;
    // Why the run stopped early; empty if it did not.
    std::string stop_message() const;
    Cloud cloud(std::size_t frame, const CloudRequest& request);
    Frame read_fluid(std::size_t frame) const;
    // Empty if no solid moves.
    const std::vector<Pose>& poses(std::size_t frame) const { return poses_.at(frame); }
    std::unique_ptr<Backend> open_backend() const { return open_backend_(scene_); }

  private:
    std::shared_ptr<const SolidsFrame> loaded_solids(double time) const;
    Cloud cloud_from_frame(const CloudRequest& request);
    Cloud cloud_from_backend(const CloudRequest& request);

    std::filesystem::path folder_;
    Scene scene_;
    std::vector<PvdEntry> frames_;
    std::vector<std::vector<Pose>> poses_;       // in each frame
    std::vector<std::vector<Vec3>> line_nodes_;  // likewise
    std::optional<std::size_t> loaded_;
    Frame frame_;
    std::vector<glm::vec4> dots_;
    OpenBackend open_backend_;
    std::unique_ptr<Backend> backend_;
    std::optional<Simulation> simulation_;
};

}  // namespace spume
