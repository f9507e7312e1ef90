// poses.csv and lines.csv: where each moving solid, and each node of a line, is in each frame.
#pragma once

#include "sim/files/csv.hpp"
#include "sim/scene/pose.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

class PoseTable {
  public:
    explicit PoseTable(const std::filesystem::path& folder, Start start = Start::afresh);

    void append(double time, const Scene& scene, const std::vector<Pose>& poses);

  private:
    CsvFile file_;
};

class LineTable {
  public:
    explicit LineTable(const std::filesystem::path& folder, Start start = Start::afresh);

    void append(double time, const Scene& scene, const std::vector<Vec3>& nodes);

  private:
    CsvFile file_;
};

// For each of the times, the poses of all solids. Throws Error(ExitCode::bad_input).
std::vector<std::vector<Pose>> read_poses(const std::filesystem::path& folder, const Scene& scene,
                                          const std::vector<double>& times);
// The same for the nodes of all lines.
std::vector<std::vector<Vec3>> read_line_nodes(const std::filesystem::path& folder,
                                               const std::vector<double>& times);

}  // namespace spume
