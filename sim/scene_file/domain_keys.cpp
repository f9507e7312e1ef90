#include "sim/geometry/ground.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene_file/defaults.hpp"
#include "sim/scene_file/sections.hpp"
#include "sim/scene_file/start.hpp"

namespace spume::scene_file {
namespace {

void check_fluids_are_inside(const Entry& entry, const Scene& scene) {
    for (std::size_t index = 0; index < scene.fluids.size(); ++index) {
        const Box fluid = starting_bounds(scene.fluids[index], scene.dimensions);
        for (int axis = 0; axis < scene.dimensions; ++axis) {
            if (fluid.min[axis] < scene.domain.max[axis] && fluid.max[axis] > scene.domain.min[axis])
                continue;
            entry.fail_as_a_whole(
                fmt::format("fluids.{} lies outside it in {}; enlarge the domain or leave it out", index,
                            axis_names[axis]));
        }
    }
}

template <class Opening>
void check_are_inside(const std::vector<Opening>& openings, const Scene& scene) {
    const Vec3 margin(1e-6 * scene.spacing);
    for (const Opening& opening : openings) {
        if (contains({scene.domain.min - margin, scene.domain.max + margin},
                     {opening.gate.center, opening.gate.center}))
            continue;
        refuse(opening.where, "its center lies outside the domain; move it, or enlarge the domain");
    }
}

// A particle must not see two images of one neighbour.
void check_periods(const Entry& entry, const Scene& scene) {
    for (int axis = 0; axis < scene.dimensions; ++axis) {
        const double least = 2 * scene.support_radius();
        if (!scene.periodic[axis] || scene.period()[axis] >= least * (1 - 1e-9)) continue;
        entry.fail_as_a_whole(
            fmt::format("the period in {} is {:g} m, and must be at least {:g} m, twice the kernel's "
                        "support; lengthen it or use a finer spacing",
                        axis_names[axis], scene.period()[axis], least));
    }
}

void derive_domain(Scene& scene) {
    for (Solid& solid : scene.solids) {
        if (solid.terrain)
            solid.shape = geometry::bare_ground(solid, geometry::floodable_part(solid, scene), scene.spacing);
    }
    scene.domain = default_domain(scene);
}

}  // namespace

Type domain_keys(Scene& scene) {
    const Names axes(axis_names.begin(), axis_names.begin() + scene.dimensions);
    return section({
        {"min", point(scene.domain.min, scene.dimensions), "m",
         "The lowest corner. Give both corners or neither.", derived()},
        {"max", point(scene.domain.max, scene.dimensions), "m", "The highest corner.", derived()},
        {"periodic", subset(scene.periodic, axes), "", "Axes along which the domain repeats."},
    });
}

void complete_domain(const Entry& root, Scene& scene) {
    const std::optional<Entry> entry = root.find("domain");
    const bool has_corners = entry && (entry->find("min") || entry->find("max"));
    if (has_corners) {
        for (const std::string_view corner : {"min", "max"}) entry->at(corner);
        check_box(*entry, scene.domain, scene.dimensions);
    }
    start_with_containers(scene);
    if (!has_corners) derive_domain(scene);
    survey_covered_inlets(scene);
    // A faster inflow can rise higher.
    if (!has_corners && !scene.inlets.empty()) derive_domain(scene);
    for (Solid& solid : scene.solids) {
        if (solid.terrain) solid.shape = geometry::ground_in_domain(solid, scene);
    }
    if (!entry) return;
    check_fluids_are_inside(*entry, scene);
    check_are_inside(scene.inlets, scene);
    check_are_inside(scene.outlets, scene);
    check_periods(*entry, scene);
}

}  // namespace spume::scene_file
