#include "sim/bodies/tables.hpp"

#include <glm/matrix.hpp>

#include "sim/bodies/seepage.h"
#include "sim/scene/trajectory.hpp"
#include "sim/shapes/boxes.hpp"
#include "sim/sph/schedule.h"

namespace spume {
namespace {

RigidPlan plan_for(const Solid& solid, const std::vector<WallElement>& walls, const Scene& scene) {
    const Vec3 centre = solid.center - scene.origin();
    Box box = walls.empty() ? Box{centre, centre} : no_box;
    double radius = scene.spacing;
    for (const WallElement& wall : walls) {
        box = united(box, {wall.position, wall.position});
        radius = std::max(radius, glm::distance(wall.position, centre));
    }
    RigidPlan plan{.grid = grid_over(box, scene),
                   .drawn_centre = {centre, 0},
                   .middle = {(box.min + box.max) / 2.0 - centre, 0},
                   .half_sides = {(box.max - box.min) / 2.0 + scene.spacing, 0},
                   .radius = radius};
    if (solid.motion) plan.axis = {Trajectory(solid, scene).axis(), 0};
    if (!solid.floating) return plan;

    const Floating& floating = *solid.floating;
    plan.inverse_mass = scene.particle_mass() / floating.mass;
    for (int axis = 0; axis < 3; ++axis) {
        plan.inertia.rows[axis] = {floating.inertia[axis] / scene.particle_mass(), 0};
        plan.free_axes[axis] = floating.locked.at(axis) ? 0 : 1;
        plan.free_turns[axis] = floating.locked.at(axis + 3) ? 0 : 1;
    }
    plan.friction = floating.friction;
    plan.restitution = floating.restitution;
    if (const auto* sphere = std::get_if<Sphere>(&solid.shape)) plan.round_radius = sphere->radius;
    if (const auto* cylinder = std::get_if<Cylinder>(&solid.shape)) plan.round_radius = cylinder->radius;
    plan.is_tied = floating.is_tied ? 1 : 0;
    plan.mobility = floating.mobility * scene.densest().density;
    return plan;
}

Rigid rigid_at(const Pose& pose, const RigidPlan& plan, const Vec3& origin) {
    const glm::dquat& turn = pose.orientation;
    Rigid body{.centre = {pose.center - origin, 0}, .orientation = {turn.x, turn.y, turn.z, turn.w}};
    body.velocity = body.last_velocity = {pose.velocity, 0};
    body.spin = body.last_spin = {pose.spin, 0};
    body.angular_momentum = {turn * applied(plan.inertia, glm::conjugate(turn) * pose.spin), 0};
    return body;
}

// For the last body. Each of the three levels of the sum is equally wide.
void plan_load_sums(uint elements, BodyTables& tables) {
    const auto width = static_cast<uint>(std::cbrt(elements)) + 1;
    const auto divide = [&](std::vector<uint>& starts, uint count) {
        const uint end = starts.back() + count;
        while (starts.back() < end) starts.push_back(std::min(starts.back() + width, end));
        return (count + width - 1) / width;
    };
    RigidRange& range = tables.ranges.back();
    range.first_fold = static_cast<uint>(tables.fold_starts.size() - 1);
    range.end_fold = range.first_fold + divide(tables.fold_starts, divide(tables.share_starts, elements));
}

}  // namespace

BodyTables lay_out_bodies(const Scene& scene, const Grid& grid, Geometry& geometry, Sizes& sizes) {
    const BodyOrder body_order(scene);
    std::vector<std::vector<WallElement>> walls_of(body_order.solids.size() + 1);
    for (const WallElement& wall : geometry.walls)
        walls_of[wall.is_grounded ? 0 : body_order.number_of(wall.solid)].push_back(wall);

    BodyTables tables{.walls = sort_walls(walls_of[0], grid, 0)};
    tables.walls.groups.clear();  // only the bodies have loads
    geometry.walls = std::move(walls_of[0]);
    const auto end_of_walls = [&] { return static_cast<uint>(geometry.walls.size()); };
    int paths = 0;
    for (std::size_t body = 0; body < body_order.solids.size(); ++body) {
        const Solid& solid = scene.solids[body_order.solids[body]];
        std::vector<WallElement>& walls = walls_of[body + 1];
        RigidPlan& plan = tables.plans.emplace_back(plan_for(solid, walls, scene));
        if (solid.motion) plan.path = ++paths;
        if (is_forced(solid)) plan.drive = (paths += 2) - 1;
        tables.bodies.push_back(rigid_at(geometry.poses[body_order.solids[body]], plan, geometry.origin));
        tables.ranges.push_back(
            {.first_wall = end_of_walls(), .first_cell = static_cast<uint>(tables.walls.starts.size())});
        const WallIndex index = sort_walls(walls, plan.grid, end_of_walls());
        std::ranges::copy(index.starts, std::back_inserter(tables.walls.starts));
        std::ranges::copy(index.groups, std::back_inserter(tables.walls.groups));
        for (const WallElement& wall : walls) {
            tables.body_walls.push_back({wall.position - Vec3(plan.drawn_centre), static_cast<real>(body),
                                         wall.slide, wall.contact_radius, wall.normal, wall.contact_play,
                                         wall.spares_ground ? 1.0 : 0.0});
            geometry.walls.push_back(wall);
        }
        plan_load_sums(static_cast<uint>(walls.size()), tables);
    }
    sizes.load_shares = static_cast<uint>(tables.share_starts.size() - 1);
    sizes.load_folds = static_cast<uint>(tables.fold_starts.size() - 1);

    sizes.first_driven_body = body_order.first_driven;
    sizes.first_floating_body = body_order.first_floating;
    sizes.bodies = static_cast<uint>(body_order.solids.size());
    sizes.walls = end_of_walls();
    const auto first_wall_of = [&](uint body) {
        return body < sizes.bodies ? tables.ranges[body].first_wall : sizes.walls;
    };
    sizes.first_body_wall = first_wall_of(0);
    sizes.first_moving_wall = first_wall_of(body_order.first_driven);
    sizes.first_floating_wall = first_wall_of(body_order.first_floating);
    sizes.wall_groups = static_cast<uint>(tables.walls.groups.size());
    return tables;
}

void lay_out_barriers(const Scene& scene, Barriers& barriers, Sizes& sizes) {
    const BodyOrder body_order(scene);
    for (Barrier& piece : barriers.pieces)
        piece.body = body_order.number_of(static_cast<std::size_t>(piece.body));
    sizes.barriers = static_cast<uint>(barriers.pieces.size());
    sizes.barriers_in_kick = sizes.bodies == 0 && sizes.barriers <= most_pieces_unindexed &&
                                     !sizes.has(feature_heterogeneous) && barriers.mesh_nodes.empty()
                                 ? sizes.barriers
                                 : 0;
}

void lay_out_solid_index(const Scene& scene, Constants& constants, Sizes& sizes) {
    if (sizes.barriers <= most_pieces_unindexed && floating_bodies(sizes) <= 2) return;
    const uint entries = sizes.barriers + sizes.bodies;
    const Vec3 size = geometry::size_of(scene.domain);
    Grid& grid = constants.solid_grid;
    grid.cutoff = 1.01 * std::max(scene.support_radius(), (1 + widest_seep) * scene.spacing);
    const auto cells = [&] { return glm::max(glm::ceil(size / grid.cell_size), 1.0); };
    grid.cell_size = 2 * grid.cutoff;
    while (cells().x * cells().y * cells().z > std::min(entries, 2048U)) grid.cell_size *= 1.1;
    grid.low = constants.domain_low;
    grid.cells = {cells(), 0};
    grid.inverse_cell_size = 1 / grid.cell_size;
    sizes.index_cells = static_cast<uint>(grid.cells.x * grid.cells.y * grid.cells.z);
    sizes.index_words = (entries + 31) / 32;
    // The travel that is counted is in the scene's frame, and lacks the last step's.
    constants.body_travel =
        constants.rebuild_travel + scene.smoothing_length() +
        most_steps_between_rebuilds * glm::length(scene.frame_velocity) * longest_step(constants, 0);
}

std::vector<AbsorbingZone> absorbing_zones(const Scene& scene) {
    std::vector<AbsorbingZone> zones;
    for (const auto& [where, box, direction, strength] : scene.absorbers) {
        const Vec3 low = box.min - scene.origin();
        const Vec3 high = box.max - scene.origin();
        const Vec3 slope = direction / glm::dot(high - low, glm::abs(direction));
        zones.push_back({{low, 0}, {high, 0}, {slope, 0.5 - glm::dot(slope, low + high) / 2}, strength});
    }
    return zones;
}

}  // namespace spume
