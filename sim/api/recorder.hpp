#pragma once

#include <filesystem>
#include <optional>

#include "sim/api/simulation.hpp"
#include "sim/api/timetable.hpp"
#include "sim/io/frame_writer.hpp"
#include "sim/io/pose_table.hpp"
#include "sim/io/sample_tables.hpp"

namespace spume {

VtuPrecision frame_precision(const Scene& scene, Precision of_run);

// Writes a simulation's tables and frames into a folder.
class Recorder {
  public:
    // With a checkpoint, it first takes the folder back to what it held then.
    Recorder(Simulation& simulation, const std::filesystem::path& folder,
             const Archive* checkpoint = nullptr);

    void record(const Stop& stop);
    // Waits until all is on disk, and throws if any of it could not be written.
    void finish();
    // Calls finish() first.
    void save(Archive& archive);

    // Over the samples so far.
    double max_density_error() const { return max_density_error_; }
    // How many of the frames that the checkpoint lists are missing or empty.
    std::size_t lost_frames() const { return lost_frames_; }

  private:
    void record_solids();

    Simulation& simulation_;
    std::filesystem::path folder_;
    std::optional<SampleTables> tables_;  // the first rank alone has these, and the two below
    std::optional<FrameWriter> frames_;
    std::optional<PoseTable> poses_;
    std::optional<LineTable> lines_;
    bool solids_are_due_ = true;
    bool maps_walls_ = false;
    double max_density_error_ = 0;
    std::size_t lost_frames_ = 0;
};

}  // namespace spume
