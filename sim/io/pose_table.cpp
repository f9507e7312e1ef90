#include "sim/io/pose_table.hpp"

#include <fmt/format.h>

#include "sim/files/run_files.hpp"
#include "sim/files/table.hpp"

namespace spume {
namespace {

// A spreadsheet may have rounded the times.
std::optional<std::size_t> frame_at(double time, const std::vector<double>& times) {
    const auto frame = std::ranges::lower_bound(times, time * (1 - 1e-8));
    if (frame == times.end() || *frame > time * (1 + 1e-8)) return std::nullopt;
    return frame - times.begin();
}

}  // namespace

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
        const auto frame = frame_at(cell("time"), times);
        const bool is_known = cell("solid") >= 0 && cell("solid") < static_cast<double>(drawn.size());
        if (!frame || !is_known) continue;
        poses[*frame][static_cast<std::size_t>(cell("solid"))] = {
            {cell("x"), cell("y"), cell("z")},
            glm::normalize(glm::dquat(cell("qw"), cell("qx"), cell("qy"), cell("qz")))};
    }
    return poses;
}

LineTable::LineTable(const std::filesystem::path& folder, Start start)
    : file_(folder / run_files::lines, start) {
    if (start == Start::afresh) file_.add_row("time,link,x,y,z");
    file_.flush();
}

void LineTable::append(double time, const Scene& scene, const std::vector<Vec3>& nodes) {
    auto node = nodes.begin();
    for (std::size_t link = 0; link < scene.links.size(); ++link) {
        for (std::size_t count = 0; count < scene.links[link].nodes(); ++count, ++node)
            file_.add_row(fmt::format("{},{},{},{},{}", time, link, node->x, node->y, node->z));
    }
    file_.flush();
}

std::vector<std::vector<Vec3>> read_line_nodes(const std::filesystem::path& folder,
                                               const std::vector<double>& times) {
    std::vector<std::vector<Vec3>> nodes(times.size());
    const Table table(folder / run_files::lines);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (const auto frame = frame_at(table.column("time")[row], times))
            nodes[*frame].emplace_back(table.column("x")[row], table.column("y")[row],
                                       table.column("z")[row]);
    }
    return nodes;
}

}  // namespace spume
