#include "sim/analysis/probes/gauges.hpp"

#include "sim/analysis/probes/gauge.h"
#include "sim/bodies/tables.hpp"
#include "sim/core/kernel.h"
#include "sim/scene/equation_of_state.hpp"

namespace spume {

namespace {

constexpr std::size_t total_gauges = 2;

// A point is dry if fluid fills less of its kernel than this. A wall leaves 1/2, the corner of a tank 1/8.
constexpr double least_wet_share = 0.05;
// The density of a drop of one or two particles says nothing of a pressure.
constexpr double least_particles_for_pressure = 3;

real4 gauge_for(const Probe& probe, const Vec3& origin) {
    switch (probe.kind) {
        case ProbeKind::height:
            return {probe.vector - origin, height_gauge};
        case ProbeKind::pressure:
            return {probe.vector - origin, pressure_gauge};
        case ProbeKind::velocity:
            return {probe.vector - origin, velocity_gauge};
        case ProbeKind::temperature:
            return {probe.vector - origin, temperature_gauge};
        case ProbeKind::discharge:
            return {probe.vector, discharge_gauge};
        default:
            return {glm::normalize(probe.vector), front_gauge};
    }
}

// A vector, and what turns about it: in 2D that is z alone.
void add_vectors(Sample& sample, const Vec3& linear, const Vec3& angular, int dimensions) {
    for (int axis = 0; axis < dimensions; ++axis) sample.probes.emplace_back(linear[axis]);
    for (int axis = dimensions == 3 ? 0 : 2; axis < 3; ++axis) sample.probes.emplace_back(angular[axis]);
}

}  // namespace

std::size_t gauge_count(const Scene& scene) {
    return total_gauges + std::ranges::count_if(scene.probes, &Probe::reads_fluid);
}

Gauges::Gauges(const Scene& scene, const Vec3& origin)
    : scene_(scene),
      origin_(origin),
      definitions_{{scene.held_gravity(), energy_gauge}, {0, 0, 0, extremes_gauge}} {
    const BodyOrder body_order(scene);
    std::size_t aperture = scene.outlets.size();
    for (Probe probe : scene.probes) {
        if (probe.kind == ProbeKind::discharge) probe.vector.x = static_cast<double>(aperture++);
        const uint carrier =
            probe.solid && scene.solids[*probe.solid].moves() ? body_order.number_of(*probe.solid) : 0;
        if (probe.has_place() && carrier == 0) probe.vector = scene.image_in_domain(probe.vector);
        if (probe.reads_fluid())
            definitions_.push_back(gauge_for(probe, origin) + real4(0, 0, 0, gauge_kinds * carrier));
    }
}

std::vector<Launch> Gauges::launches(const Sizes& sizes) const {
    const auto readings = static_cast<uint>(reading_count(sizes));
    return {{"measure", readings * gauge_fold}, {"fold_readings", readings}};
}

std::size_t Gauges::reading_count(const Sizes& sizes) const {
    return definitions_.size() * (sizes.gauge_threads / gauge_fold);
}

Sample Gauges::interpret(std::span<const real4> readings, const std::map<std::size_t, double>& heights,
                         double time, std::uint64_t particles, std::span<const Pose> poses,
                         std::span<const Load> loads) const {
    const std::size_t folds = readings.size() / definitions_.size();
    const auto reading_of = [&](std::size_t gauge) {
        const int kind = kind_of(definitions_[gauge]);
        real4 reading = no_reading(kind);
        for (const real4& part : readings.subspan(gauge * folds, folds))
            reading = combine_readings(kind, reading, part);
        return reading;
    };

    const double particle_mass = scene_.particle_mass();
    const real4 energy = particle_mass * reading_of(0);
    const double mass = energy.z;
    const real4 extremes = glm::max(reading_of(1), 0.0);
    Sample sample{.time = time,
                  .totals = {.particles = particles,
                             .mass = mass,
                             .kinetic_energy = energy.x,
                             .potential_energy = energy.y - mass * glm::dot(scene_.held_gravity(), origin_),
                             .max_speed = extremes.x,
                             .max_density_error = extremes.y}};
    std::size_t gauge = total_gauges;
    for (std::size_t index = 0; index < scene_.probes.size(); ++index) {
        const Probe& probe = scene_.probes[index];
        const std::size_t solid = probe.solid.value_or(0);
        if (probe.kind == ProbeKind::force) {
            add_vectors(sample, loads[solid].force, loads[solid].torque, scene_.dimensions);
        } else if (probe.kind == ProbeKind::pose) {
            add_vectors(sample, poses[solid].center,
                        glm::degrees(glm::eulerAngles(poses[solid].orientation)) + 0.0, scene_.dimensions);
        } else if (const real4 reading = reading_of(gauge++); heights.contains(index)) {
            sample.probes.emplace_back(heights.at(index));
        } else {
            add_probe(sample, index, reading);
        }
    }
    return sample;
}

void Gauges::add_probe(Sample& sample, std::size_t index, const real4& reading) const {
    const auto volume_times_kernel = [&](int dimensions) {
        return scene_.particle_volume() * wendland_scale(dimensions, scene_.support_radius());
    };
    const bool wet = reading.w * volume_times_kernel(scene_.dimensions) >= least_wet_share;
    const auto add_if = [&](bool known, double value) {
        sample.probes.push_back(known ? std::optional(value) : std::nullopt);
    };

    switch (scene_.probes[index].kind) {
        case ProbeKind::height:
            sample.probes.emplace_back(reading.x * volume_times_kernel(scene_.dimensions - 1));
            break;
        case ProbeKind::pressure:
            sample.probes.emplace_back(wet && reading.y >= least_particles_for_pressure
                                           ? pressure_at(reading.x / reading.w, scene_)
                                           : 0);
            break;
        case ProbeKind::velocity:
            for (int axis = 0; axis < scene_.dimensions; ++axis) add_if(wet, reading[axis] / reading.w);
            break;
        case ProbeKind::temperature:
            add_if(wet, reading.x / reading.w);
            break;
        case ProbeKind::discharge:
            sample.probes.emplace_back(reading.x * volume_times_kernel(1));
            break;
        default: {
            // The fluid ends half a spacing beyond the centre of its last particle.
            const Vec3 direction = glm::normalize(scene_.probes[index].vector);
            add_if(sample.totals.particles > 0,
                   reading.x + glm::dot(direction, origin_) + scene_.spacing / 2);
            break;
        }
    }
}

}  // namespace spume
