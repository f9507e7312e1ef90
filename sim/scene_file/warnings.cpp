#include "sim/scene_file/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "sim/scene/material_laws.hpp"
#include "sim/scene/probe_columns.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene/waves/wave_maker.hpp"
#include "sim/scene_file/sections.hpp"
#include "sim/shapes/boxes.hpp"

namespace spume {
namespace {

using Warnings = std::vector<std::string>;

constexpr double highest_stable_cfl = 1.1;

void warn_of_solver(const Scene& scene, Warnings& warnings) {
    if (scene.time.cfl > highest_stable_cfl) {
        warnings.push_back(fmt::format("time.cfl: {:g} is likely to diverge; keep it at {:g} or below",
                                       scene.time.cfl, highest_stable_cfl));
    }
    if (scene.is_implicit() && scene.solver.smoothing_ratio < 1.2)
        warnings.emplace_back(
            "solver.smoothing_ratio: under 1.2, the implicit scheme is likely to diverge; raise it");
    if (scene.is_implicit() && scene.solver.density_diffusion != SolverSettings{}.density_diffusion)
        warnings.emplace_back("solver.density_diffusion: the implicit scheme has none; remove it");
    const double expected = std::min(std::max(fall_speed(scene), relative_speed(scene)), flow_speed(scene));
    if (scene.solver.sound_speed < 10 * expected) {
        warnings.push_back(
            fmt::format("solver.sound_speed: {:g} m/s is under 10 times the expected flow speed of {:.3g} "
                        "m/s, so the fluid "
                        "will compress by more than 1%; raise it or leave it out",
                        scene.solver.sound_speed, expected));
    }
}

void warn_of_materials(const Scene& scene, Warnings& warnings) {
    const Interval range = temperature_range(scene);
    for (const std::size_t used : scene.used_materials()) {
        const Material& material = scene.materials[used];
        if (material.name == "air" && material.density == Material{}.density)
            warnings.emplace_back("materials.air: it has the density of water; give it its own, such as 1.2");
        if (material.conductivity != Material{}.conductivity && !scene.is_thermal())
            warnings.push_back(
                fmt::format("materials.{}.conductivity: nothing has a temperature; give one to a "
                            "fluid, an inlet or a solid",
                            material.name));
        const double neutral = material.reference_temperature.value_or(room_temperature);
        const double furthest = neutral - range.low > range.high - neutral ? range.low : range.high;
        const double change = std::abs(material.thermal_expansion.value_or(0) * (furthest - neutral));
        if (change > 0.3) {
            warnings.push_back(
                fmt::format("materials.{}.thermal_expansion: at {:g} K it changes the weight by {:.0f}%, but "
                            "it holds only for small changes; check it, and reference_temperature",
                            material.name, furthest, 100 * change));
        } else if (change > 0 && furthest < neutral / 3) {
            warnings.push_back(
                fmt::format("materials.{}: a temperature of {:g} K is far below its reference_temperature of "
                            "{:g} K; if it is in Celsius, add 273.15",
                            material.name, furthest, neutral));
        }
    }
}

bool is_outside_domain(const Probe& probe, const Scene& scene) {
    if (probe.kind == ProbeKind::discharge)
        return !contains(scene.domain, {probe.gate.center, probe.gate.center});
    if (probe.kind == ProbeKind::volume)
        return !geometry::overlap(scene.domain, bounds(probe.shape, scene.dimensions));
    if (!probe.has_place()) return false;
    Vec3 point = scene.image_in_domain(probe.vector);
    if (probe.is_column()) point[scene.up_axis()] = scene.domain.min[scene.up_axis()];
    return !contains(scene.domain, {point, point});
}

void warn_of_domain(const Scene& scene, Warnings& warnings) {
    for (const Inlet& inlet : scene.inlets) {
        if (inlet.top_speed == 0)
            warnings.push_back(
                fmt::format("{}: it seems to let no fluid in; check the sign of its flow", inlet.where));
        if (inlet.temperature && inlet.draws && inlet.volume <= 0)
            warnings.push_back(fmt::format(
                "{}: a pump only draws off, so its temperature does nothing; remove it", inlet.where));
    }
    for (const Absorber& absorber : scene.absorbers) {
        if (!geometry::overlap(absorber.box, scene.domain))
            warnings.push_back(
                fmt::format("{}: it lies outside the domain and damps nothing; move it", absorber.where));
    }
}

// An opening on a periodic face has the fluid of the opposite face right behind it.
template <class Opening>
void warn_of_periodic_face(const Scene& scene, const Opening& opening, Warnings& warnings) {
    const Vec3 to_face =
        glm::min(opening.gate.center - scene.domain.min, scene.domain.max - opening.gate.center);
    for (int axis = 0; axis < scene.dimensions; ++axis) {
        const bool faces_it = std::abs(opening.gate.axes()[2][axis]) > 0.5;
        if (!scene.periodic[axis] || !faces_it || std::abs(to_face[axis]) >= scene.support_radius()) continue;
        warnings.push_back(
            fmt::format("{0}: it lies on a face of the periodic axis {1}, where fluid comes round behind it; "
                        "take {1} out of domain.periodic",
                        opening.where, scene_file::axis_names[axis]));
    }
}

void warn_of_outlet(const Scene& scene, const Outlet& outlet, Warnings& warnings) {
    warn_of_periodic_face(scene, outlet, warnings);
    if (outlet.pressures.low < -101325)
        warnings.push_back(
            fmt::format("{}: its pressure is below a vacuum, and fluid does not cavitate here; "
                        "give a gauge pressure, in Pa",
                        outlet.where));
    if (outlet.level && strongest_gravity(scene) == 0)
        warnings.push_back(fmt::format(
            "{}: with no gravity, its level adds no pressure; give it one with `pressure`", outlet.where));
    // Empty space has no pressure, and could not pass it on.
    const bool sucks_upward = outlet.pressures.low < 0 && !outlet.level && density_of_air(scene) == 0;
    const double lift = glm::dot(scene.held_gravity(), fluid_bounds(scene).max - outlet.gate.center);
    if (sucks_upward && scene.inlets.empty() && lift > glm::length(scene.gravity) * scene.support_radius())
        warnings.push_back(
            fmt::format("{}: it starts dry, and sucks only on fluid that touches it; fill the space "
                        "before it with air, a material of density 1.2",
                        outlet.where));
}

void warn_of_discharge(const Scene& scene, const Probe& probe, Warnings& warnings) {
    if (probe.kind != ProbeKind::discharge) return;
    const double support = scene.support_radius();
    const Aperture aperture = aperture_of(probe.gate, Vec3(0));
    const auto check = [&](const auto& opening) {
        if (!is_in_line(aperture, opening.gate.center, -0.9 * support, 0.9 * support)) return;
        warnings.push_back(
            fmt::format("{}: '{}' is so near {} that it reads only part of the flow; move it {:.2g} m away, "
                        "or count with `entered` and `left` in totals.csv",
                        probe.where, probe.name, opening.where, support));
    };
    std::ranges::for_each(scene.inlets, check);
    std::ranges::for_each(scene.outlets, check);
}

void warn_of_cutters(const Sketch& sketch, const std::string& where, const Scene& scene, Warnings& warnings) {
    // A turned box reaches no further than the ball around it.
    const auto reach = [&](const Sketch& each) {
        const Box box = bounds(each.shape, scene.dimensions);
        return each.rotate ? geometry::grown(box, glm::distance(box.min, box.max) / 2) : box;
    };
    for (const Sketch& cutter : sketch.without) {
        if (!geometry::overlap(reach(sketch), reach(cutter)))
            warnings.push_back(fmt::format(
                "{}: a shape of `without` lies apart from it, and cuts nothing; move that", where));
    }
}

void warn_of_roughness(const Scene& scene, const Solid& solid, Warnings& warnings) {
    const Box fluid = fluid_bounds(scene);
    if (!scene.has_openings() && solid.roughness.value_or(0) > 2 * (fluid.max - fluid.min)[scene.up_axis()])
        warnings.push_back(
            fmt::format("{}: its roughness is more than the fluid is deep; give it in metres", solid.where));
}

void warn_of_waves(const Scene& scene, const Solid& paddle, Warnings& warnings) {
    if (!paddle.motion || !paddle.motion->waves) return;
    const Waves& waves = *paddle.motion->waves;
    const Box fluid = liquid_bounds(scene);
    const double depth = (fluid.max - fluid.min)[scene.up_axis()];
    if (std::abs(waves.depth - depth) > 0.1 * depth) {
        warnings.push_back(
            fmt::format("{}: the stroke is for a depth of {:g} m, and the fluid is {:g} m deep; give the "
                        "depth at the paddle",
                        paddle.where, waves.depth, depth));
    }
    if (waves.spectrum == WaveSpectrum::solitary && waves.height > 0.78 * waves.depth)
        warnings.push_back(
            fmt::format("{}: a solitary wave breaks at 0.78 of the depth; lower it", paddle.where));
    if (waves.spectrum == WaveSpectrum::solitary && waves.paddle == Paddle::flap)
        warnings.push_back(
            fmt::format("{}: a flap makes a solitary wave too high; use a piston", paddle.where));
    if (waves.spectrum == WaveSpectrum::focused && waves.focus.time > scene.time.end)
        warnings.push_back(
            fmt::format("{}: the waves meet after the run has ended; raise time.end", paddle.where));
    const double travel = std::abs(waves.maker->stroke_at(scene.time.end));
    if (waves.elevation &&
        travel > std::abs(glm::dot(fluid.max - fluid.min, glm::normalize(waves.direction))) / 4) {
        warnings.push_back(
            fmt::format("{}: the paddle travels {:.3g} m, since the mean of its record is not 0; take that "
                        "mean out, or lengthen the flume",
                        paddle.where, travel));
    }
    if (!waves.is_sum_of_sines()) return;
    // Miche 1944.
    const double k = wavenumber(2 * std::numbers::pi / waves.period, waves.depth, glm::length(scene.gravity));
    if (const double highest = 0.88 * std::tanh(k * waves.depth) / k; waves.height > highest) {
        warnings.push_back(
            fmt::format("{}: waves of this period break at a height of {:.2g} m; lower or lengthen them",
                        paddle.where, highest));
    }
    // Beyond this, the second harmonic of Stokes's wave raises a hump in its trough.
    if (waves.order == 2 && waves.height > 2 * k * k * std::pow(waves.depth, 3) / 3) {
        warnings.push_back(
            fmt::format("{}: these waves are too long and high for order: 2; lower or shorten them, or give "
                        "a cnoidal wave as a record",
                        paddle.where));
    }
}

void warn_of_output(const Scene& scene, Warnings& warnings) {
    const OutputSettings& output = scene.output;
    if (output.probes_every == 0 && !scene.probes.empty()) {
        warnings.emplace_back(
            "output.probes_every: 0 turns the scene's probes off; give an interval to record them");
    }
    if (scene.window().low >= scene.time.end) {
        warnings.push_back(
            fmt::format("output.window: it opens at {:g} s, when the run has ended, so there will be no "
                        "statistics; start it sooner, or lengthen the run",
                        scene.window().low));
    }
    if (output.window && output.window->high - output.window->low < output.probes_every)
        warnings.emplace_back(
            "output.window: it is shorter than output.probes_every, so it may hold no row; widen it");
    if (const double swing = unsteadiness(scene).shortest_swing;
        !scene.probes.empty() && output.probes_every > swing) {
        warnings.push_back(
            fmt::format("output.probes_every: a motion or an inflow swings within {:.2g} s, so rows that are "
                        "{:g} s apart miss it, or show a false frequency; shorten it",
                        swing, output.probes_every));
    }
    for (const auto& [key, interval] :
         {std::pair{"probes_every", output.probes_every}, std::pair{"frames_every", output.frames_every}}) {
        if (interval <= scene.time.end) continue;
        warnings.push_back(fmt::format("output.{}: {:g} s is longer than the run of {:g} s; shorten it", key,
                                       interval, scene.time.end));
    }
}

void warn_of_few_stops(const Scene& scene, const Spectrum& spectrum, Warnings& warnings) {
    double between_stops = scene.time.end;
    for (const double interval : {scene.output.probes_every, scene.output.frames_every}) {
        if (interval > 0) between_stops = std::min(between_stops, interval);
    }
    if (spectrum.every >= between_stops) return;
    warnings.push_back(
        fmt::format("{}: a spectrum waits for a sample or a frame, so it comes every {:g} s and not every "
                    "{:g} s; shorten output.probes_every",
                    spectrum.where, between_stops, spectrum.every));
}

void warn_of_spectra(const Scene& scene, Warnings& warnings) {
    for (const Spectrum& spectrum : scene.spectra) {
        if (spectrum.is_of_field()) {
            warn_of_few_stops(scene, spectrum, warnings);
            continue;
        }
        const double samples = std::floor(scene.time.end / scene.output.probes_every + 1e-6) + 1;
        const std::size_t window = spectrum.framing.window.value_or(FramingRequest::shortest_window);
        if (samples >= static_cast<double>(window)) continue;
        warnings.push_back(
            fmt::format("{}: the run has {} samples, fewer than the window of {}; shorten the window "
                        "or output.probes_every",
                        spectrum.where, samples, window));
    }
}

void warn_of_nodes(const Scene& scene, const Link& link, Warnings& warnings) {
    if (link.nodes() == 0) return;
    const int most = scene_file::default_nodes(link, scene);
    if (link.line.nodes <= 1.25 * most) return;
    warnings.push_back(
        fmt::format("{}: with {} nodes, the waves on this line are too quick for the step when it is taut, "
                    "and it may damp its body; give it {} at most",
                    link.where, link.line.nodes, most));
}

}  // namespace

std::vector<std::string> probe_warnings(const Scene& scene) {
    Warnings warnings;
    for (const Probe& probe : scene.probes) {
        warn_of_discharge(scene, probe, warnings);
        const std::vector<Probe> points = single_probes(probe);
        const auto outside =
            std::ranges::find_if(points, [&](const Probe& point) { return is_outside_domain(point, scene); });
        if (outside == points.end()) continue;
        warnings.push_back(fmt::format("{}: '{}' lies outside the domain and will stay dry; move it",
                                       probe.where, outside->name));
    }
    return warnings;
}

std::vector<std::string> scene_warnings(const Scene& scene) {
    Warnings warnings;
    warn_of_solver(scene, warnings);
    warn_of_materials(scene, warnings);
    warn_of_domain(scene, warnings);
    for (const Inlet& inlet : scene.inlets) warn_of_periodic_face(scene, inlet, warnings);
    for (const Outlet& outlet : scene.outlets) warn_of_outlet(scene, outlet, warnings);
    std::ranges::copy(probe_warnings(scene), std::back_inserter(warnings));
    for (const Fluid& fluid : scene.fluids) {
        if (!fluid.pool) warn_of_cutters(fluid.sketch, fluid.where, scene, warnings);
    }
    for (const Solid& solid : scene.solids) {
        if (!solid.terrain) warn_of_cutters(solid.sketch, solid.where, scene, warnings);
        warn_of_roughness(scene, solid, warnings);
        warn_of_waves(scene, solid, warnings);
    }
    for (const Link& link : scene.links) warn_of_nodes(scene, link, warnings);
    warn_of_output(scene, warnings);
    warn_of_spectra(scene, warnings);
    return warnings;
}

}  // namespace spume
