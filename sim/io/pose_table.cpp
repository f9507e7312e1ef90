#include "sim/io/pose_table.hpp"

#include <fmt/format.h>

#include "sim/files/run_files.hpp"
#include "sim/files/table.hpp"

namespace spume {

PoseTable::PoseTable(const std::filesystem::path& folder, Start start)
    : file_(folder / run_files::poses, start) {
    if (start == Start::afresh) file_.add_row("time,solid,x,y,z,qw,qx,qy,qz");
    file_.flush();
}

void PoseTable::append(double time, const Scene& scene, const std::vector<Pose>& poses) {
    for (std::size_t index = 0; index < poses.size(); ++index) {
        if (!scene.solids[index].moves()) continue;
        const Vec3& center = poses[index].center;
        const glm::dquat& turn = poses[index].orientation;
        file_.add_row(fmt::format("{},{},{},{},{},{},{},{},{}", time, index, center.x, center.y, center.z,
                                  turn.w, turn.x, turn.y, turn.z));
    }
    file_.flush();
}

std::vector<std::vector<Pose>> read_poses(const std::filesystem::path& folder, const Scene& scene,
                                          const std::vector<double>& times) {
    std::vector<Pose> drawn;
    drawn.reserve(scene.solids.size());
    for (const Solid& solid : scene.solids) drawn.push_back({solid.center});
    std::vector poses(times.size(), drawn);
    const Table table(folder / run_files::poses);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto cell = [&](const char* name) { return table.column(name)[row]; };
        // A spreadsheet may have rounded the times.
        const auto frame = std::ranges::lower_bound(times, cell("time") * (1 - 1e-8));
        const bool is_known = cell("solid") >= 0 && cell("solid") < static_cast<double>(drawn.size());
        if (frame == times.end() || *frame > cell("time") * (1 + 1e-8) || !is_known) continue;
        poses[frame - times.begin()][static_cast<std::size_t>(cell("solid"))] = {
            {cell("x"), cell("y"), cell("z")},
            glm::normalize(glm::dquat(cell("qw"), cell("qx"), cell("qy"), cell("qz")))};
    }
    return poses;
}

}  // namespace spume
