#include "sim/bodies/links/tables.hpp"

#include <fmt/format.h>

#include "sim/core/error.hpp"
#include "sim/geometry/links.hpp"
#include "sim/scene/body_order.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene/trajectory.hpp"

namespace spume {
namespace {

// Multiplications in the solve of one island, roughly. It has one thread.
constexpr double most_link_work = 1e7;

class RowWriter {
  public:
    RowWriter(const Scene& scene, LinkTables& tables) : scene_(scene), tables_(tables) {}

    void add(const Link& link, std::size_t first_node) {
        if (link.is_joint()) return add_joint(link);
        if (link.kind == LinkKind::line) return add_line(link, first_node);
        tables_.rows.push_back(with_spring(between_ends(link), link));
    }

  private:
    // A point at the start, in the frame of the link's other end.
    Vec3 seen_by_other(const Link& link, const Vec3& point) const {
        if (!link.other || order_.number_of(*link.other) == 0) return point - scene_.origin();
        return glm::conjugate(start_[*link.other].orientation) * (point - start_[*link.other].center);
    }

    LinkRow between_ends(const Link& link) const {
        return {.arm = link.point - scene_.solids[link.body].center,
                .end = 1.0 * order_.number_of(link.body),
                .other_arm = seen_by_other(link, ends_of(link, scene_, start_).front()),
                .other = link.other ? 1.0 * order_.number_of(*link.other) : 0,
                .direction = scene_.up(),
                .measure = distance_row,
                .rest = link.length};
    }

    LinkRow with_spring(LinkRow row, const Link& link) const {
        row.role = link.is_slack ? slack_row : spring_row;
        row.stiffness = link.stiffness / scene_.particle_mass();
        row.damping = link.damping / scene_.particle_mass();
        return row;
    }

    LinkRow row_of(const JointCoordinate& coordinate, const Link& joint) const {
        const glm::dquat others = joint.other ? start_[*joint.other].orientation : Pose{}.orientation;
        const glm::dquat to_other = glm::conjugate(others) * start_[joint.body].orientation;
        const Solid& body = scene_.solids[joint.body];
        LinkRow row = between_ends(joint);
        row.direction = to_other * coordinate.direction;
        row.measure = offset_row;
        row.least_pivot = 1e-9 * scene_.particle_mass() / body.floating.value_or(Floating{}).mass;
        if (!coordinate.mark) return row;
        row.measure = angle_row;
        row.arm = *coordinate.mark;
        row.other_arm = to_other * row.arm;
        row.least_pivot /= std::pow(size_of_solid(body, scene_.dimensions), 2);
        return row;
    }

    void add_joint(const Link& joint) {
        const JointCoordinates coordinates = coordinates_of(joint, scene_.dimensions);
        for (std::size_t index = 0; index < coordinates.held.size(); ++index) {
            if (!joint.repeats.at(index)) tables_.rows.push_back(row_of(coordinates.held[index], joint));
        }
        if (joint.kind == LinkKind::ball) return;
        LinkRow free = row_of(coordinates.free.front(), joint);
        if (joint.limits) {
            const glm::dvec2 limits =
                joint.kind == LinkKind::hinge ? glm::radians(*joint.limits) : *joint.limits;
            LinkRow& stop = tables_.rows.emplace_back(free);
            stop.role = stop_row;
            stop.low = limits.x;
            stop.high = limits.y;
        }
        tables_.rows.push_back(with_spring(free, joint));
    }

    // A node is the middle of its share of the line, so the two outer segments are half as long.
    void add_line(const Link& link, std::size_t first_node) {
        const LineProperties& line = link.line;
        const auto first_end = static_cast<double>(order_.solids.size() + first_node + 1);
        for (int segment = 0; segment <= line.nodes; ++segment) {
            LinkRow row = between_ends(link);
            if (segment > 0) std::tie(row.other_arm, row.other) = std::pair(Vec3(0), first_end + segment - 1);
            if (segment < line.nodes) std::tie(row.arm, row.end) = std::pair(Vec3(0), first_end + segment);
            const double share = segment == 0 || segment == line.nodes ? 0.5 : 1;
            row.role = slack_row;
            row.rest = share * link.length / line.nodes;
            row.stiffness = line.axial_stiffness / row.rest / scene_.particle_mass();
            // Critical, for the nodes' shortest wave.
            row.damping =
                std::sqrt(line.axial_stiffness * line.mass_per_length) / share / scene_.particle_mass();
            tables_.rows.push_back(row);
        }
    }

    const Scene& scene_;
    LinkTables& tables_;
    BodyOrder order_{scene_};
    std::vector<Pose> start_ = planned_poses(scene_, 0);
};

LineNode node_of(const Link& link, const Vec3& place, const Scene& scene) {
    const LineProperties& line = link.line;
    const double length = link.length / line.nodes;
    const double half_area = 0.5 * line.diameter * length / scene.particle_volume();
    return {.place = {place - scene.origin(), 0},
            .mass = line.mass_per_length * length / scene.particle_mass(),
            .volume = std::numbers::pi / 2 * line.diameter * half_area,
            .radius = 0.02 * std::min(length, scene.spacing),
            .friction = line.friction,
            .drag_across = line.drag.x * half_area,
            .drag_along = line.drag.y * std::numbers::pi * half_area,
            .added_across = line.added_mass.x,
            .added_along = line.added_mass.y};
}

// The links of each island, breadth first, which keeps its skyline low.
std::vector<std::vector<std::size_t>> islands_of(const Scene& scene) {
    const auto meet = [&](const Link& one, const Link& other) {
        const auto holds = [&](std::size_t solid) { return other.body == solid || other.other == solid; };
        return holds(one.body) || (one.other && scene.solids[*one.other].floating && holds(*one.other));
    };
    std::vector<std::vector<std::size_t>> islands;
    std::vector<bool> is_taken(scene.links.size());
    for (std::size_t seed = 0; seed < is_taken.size(); ++seed) {
        if (is_taken[seed]) continue;
        std::vector<std::size_t>& island = islands.emplace_back(1, seed);
        for (std::size_t next = 0; next < island.size(); ++next) {
            for (std::size_t link = seed + 1; link < is_taken.size(); ++link) {
                if (is_taken[link] || !meet(scene.links[island[next]], scene.links[link])) continue;
                is_taken[link] = true;
                island.push_back(link);
            }
        }
    }
    return islands;
}

void index_rows(const Scene& scene, LinkTables& tables) {
    const BodyOrder order(scene);
    std::vector<std::vector<uint>> rows_of(1 + order.solids.size() + tables.nodes.size());
    double work = 0;
    for (uint index = 0; index < tables.rows.size(); ++index) {
        if (std::ranges::binary_search(tables.island_starts, index)) work = 0;
        uint first = index;
        for (uint entry = 2 * index; const double end : {tables.rows[index].end, tables.rows[index].other}) {
            std::vector<uint>& rows = rows_of[static_cast<std::size_t>(end)];
            rows.push_back(entry++);
            if (end > order.first_floating) first = std::min(first, rows.front() / 2);
        }
        tables.row_starts.push_back(tables.row_starts.back() + index - first + 1);
        work += tables.row_starts[index + 1] - tables.row_starts[first];
        if (work > most_link_work) {
            const auto range = std::ranges::find_if(
                tables.ranges, [&](RowRange each) { return each.first <= index && index < each.end; });
            throw Error(
                ExitCode::bad_input,
                fmt::format("{}: too many links are joined to solve them together; use fewer, or give lines "
                            "fewer nodes",
                            scene.links[range - tables.ranges.begin()].where));
        }
    }
    tables.end_starts.push_back(0);
    for (const std::vector<uint>& rows : rows_of) {
        std::ranges::copy(rows, std::back_inserter(tables.end_rows));
        tables.end_starts.push_back(static_cast<uint>(tables.end_rows.size()));
    }
}

}  // namespace

LinkTables lay_out_links(const Scene& scene, const std::vector<Pose>& poses) {
    LinkTables tables{.ranges = std::vector<RowRange>(scene.links.size())};
    const std::vector<Vec3> places = straight_lines(scene, poses);
    std::vector<std::size_t> first_nodes;
    for (const Link& link : scene.links) {
        first_nodes.push_back(tables.nodes.size());
        for (std::size_t node = 0; node < link.nodes(); ++node)
            tables.nodes.push_back(node_of(link, places[tables.nodes.size()], scene));
    }
    RowWriter writer(scene, tables);
    for (const std::vector<std::size_t>& island : islands_of(scene)) {
        for (const std::size_t link : island) {
            tables.ranges[link].first = tables.rows.size();
            writer.add(scene.links[link], first_nodes[link]);
            tables.ranges[link].end = tables.rows.size();
        }
        tables.island_starts.push_back(static_cast<uint>(tables.rows.size()));
    }
    index_rows(scene, tables);
    return tables;
}

}  // namespace spume
