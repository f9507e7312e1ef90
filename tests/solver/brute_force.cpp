#include "tests/solver/brute_force.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace spume::testing {
namespace {

// In the papers' form, with r / h from 0 to 2.
struct Wendland {
    int dimensions;
    double h;

    double scale() const {
        const std::array factors{3.0 / 4, 7 / (4 * std::numbers::pi), 21 / (16 * std::numbers::pi)};
        return factors.at(dimensions - 1) / std::pow(h, dimensions);
    }
    double tail(const Vec3& x) const { return std::max(1 - length(x) / (2 * h), 0.0); }
    double w(const Vec3& x) const { return scale() * std::pow(tail(x), 4) * (2 * length(x) / h + 1); }
};

double stiffness_of(const Scene& scene) {
    return scene.densest().density * scene.solver.sound_speed * scene.solver.sound_speed;
}

using Readings = std::vector<std::optional<double>>;

// The mean over the corners of a level square, half a spacing wide.
double column_weight(const Scene& scene, const Wendland& kernel, const Vec3& x) {
    const double quarter = scene.spacing / 4;
    double sum = 0;
    for (const double along : {-quarter, quarter}) {
        for (const double across : {-quarter, quarter})
            sum += kernel.w(Vec3(x.x + along, scene.dimensions == 3 ? x.y + across : 0, 0));
    }
    return sum / 4;
}

Readings read_probe(const Scene& scene, const Probe& probe, const std::vector<FluidParticle>& fluid) {
    const bool is_height = probe.kind == ProbeKind::height;
    const Wendland kernel{scene.dimensions - (is_height ? 1 : 0), scene.smoothing_length()};
    double filled = 0;
    int in_reach = 0;
    double pressure = 0;
    Vec3 velocity(0);
    double furthest = -HUGE_VAL;
    for (const FluidParticle& particle : fluid) {
        Vec3 x = probe.vector - particle.position;
        const double weight = scene.particle_volume() / (1 + particle.pressure / stiffness_of(scene)) *
                              (is_height ? column_weight(scene, kernel, x) : kernel.w(x));
        filled += weight;
        if (weight > 0) ++in_reach;
        pressure += weight * (particle.pressure + scene.densest().density * dot(scene.gravity, x));
        velocity += weight * particle.velocity;
        furthest = std::max(furthest, dot(particle.position, normalize(probe.vector)));
    }

    const bool wet = filled >= 0.05;
    if (is_height) return {filled};
    if (probe.kind == ProbeKind::front) return {furthest + scene.spacing / 2};
    if (probe.kind == ProbeKind::pressure) return {wet && in_reach >= 3 ? pressure / filled : 0};
    Readings components(scene.dimensions);
    for (int axis = 0; wet && axis < scene.dimensions; ++axis) components[axis] = velocity[axis] / filled;
    return components;
}

}  // namespace

Sample brute_force_sample(const Scene& scene, const std::vector<FluidParticle>& fluid) {
    Sample sample;
    Totals& totals = sample.totals;
    const double mass = scene.densest().density * scene.particle_volume();
    for (const FluidParticle& particle : fluid) {
        totals.particles += 1;
        totals.mass += mass;
        totals.kinetic_energy += mass * dot(particle.velocity, particle.velocity) / 2;
        totals.potential_energy -= mass * dot(scene.gravity, particle.position);
        totals.max_speed = std::max(totals.max_speed, length(particle.velocity));
        totals.max_density_error =
            std::max(totals.max_density_error, std::abs(particle.pressure) / stiffness_of(scene));
    }
    for (const Probe& probe : scene.probes) {
        const Readings readings = read_probe(scene, probe, fluid);
        sample.probes.insert(sample.probes.end(), readings.begin(), readings.end());
    }
    return sample;
}

}  // namespace spume::testing
