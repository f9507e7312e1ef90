#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "app/bench/results.hpp"
#include "sim/scene/probe_columns.hpp"
#include "sim/scene/survey.hpp"

namespace spume::bench {

namespace {

// Dry probes and still water read next to nothing, so no divisor is less than what this speed gives.
double slow_speed(const Scene& scene) {
    return flow_sound_speed(scene) / 1000;
}

double least_divisor(const Probe& probe, bool is_angular, const Scene& scene) {
    if (probe.kind == ProbeKind::velocity) return slow_speed(scene);
    const double pressure = scene.densest().density * flow_sound_speed(scene) * slow_speed(scene);
    if (probe.kind == ProbeKind::pressure || probe.kind == ProbeKind::max_pressure) return pressure;
    if (probe.kind == ProbeKind::discharge) return slow_speed(scene) * probe.gate.area();
    if (probe.kind == ProbeKind::volume) return scene.particle_volume();
    if (probe.reads_fluid()) return scene.spacing;
    const Box box = bounds(scene.solids[probe.solid.value_or(0)].shape, scene.dimensions);
    const double size = largest_of(box.max - box.min);
    if (probe.kind == ProbeKind::pose) return is_angular ? glm::degrees(scene.spacing / size) : scene.spacing;
    return pressure * std::pow(size, scene.dimensions - (is_angular ? 0 : 1));
}

}  // namespace

Distance distance_between(const Result& result, const Result& reference, const Scene& scene) {
    const auto distance_in = [&](auto column, double floor) {
        double difference = 0;
        double size = 0;
        for (std::size_t row = 0; row < reference.samples.size(); ++row) {
            const double expected = column(reference.samples[row]);
            difference += std::pow(column(result.samples.at(row)) - expected, 2);
            size += expected * expected;
        }
        return std::sqrt(difference /
                         std::max(size, static_cast<double>(reference.samples.size()) * floor * floor));
    };

    const double mass = scene.particle_mass() * static_cast<double>(reference.fluid_particles);
    const double slow_energy = mass * std::pow(slow_speed(scene), 2) / 2;
    Distance distance;
    distance.totals = std::max({
        distance_in([](const Sample& sample) { return sample.totals.mass; }, mass),
        distance_in([](const Sample& sample) { return sample.totals.kinetic_energy; }, slow_energy),
        distance_in([](const Sample& sample) { return sample.totals.potential_energy; }, slow_energy),
    });

    std::size_t column = 0;
    const auto reading = [&](const Sample& sample) { return sample.probes[column].value_or(0); };
    for (const Probe& probe : scene.probes) {
        for (int place = 0; place < std::ssize(probe_columns(probe, scene.dimensions)); ++place, ++column) {
            const double floor = least_divisor(probe, place >= scene.dimensions, scene);
            distance.probes = std::max(distance.probes.value_or(0), distance_in(reading, floor));
        }
    }
    return distance;
}

}  // namespace spume::bench
