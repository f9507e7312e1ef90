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
    double f(const Vec3& x) const { return 5 * scale() * std::pow(tail(x), 3) / (h * h); }
};

double stiffness_of(const Scene& scene) {
    return scene.densest().density * scene.solver.sound_speed * scene.solver.sound_speed;
}

struct Site {
    Vec3 x{0};
    Vec3 v{0};
    double e = 0;
    const WallParticle* wall = nullptr;
    std::vector<std::size_t> neighbours;
};

class Stepper {
  public:
    Stepper(const Scene& scene, const std::vector<FluidParticle>& fluid,
            const std::vector<WallParticle>& walls)
        : scene_(scene), tank_(std::get<Box>(scene.solids.at(0).shape)), fluid_count_(fluid.size()) {
        for (const FluidParticle& particle : fluid) {
            sites_.push_back({particle.position, particle.velocity, particle.pressure / stiffness_of(scene)});
        }
        for (const WallParticle& wall : walls) sites_.push_back({.x = wall.position, .wall = &wall});
        find_pairs();
    }

    void step(double dt) {
        for (std::size_t w = fluid_count_; w < sites_.size(); ++w) sites_[w].e = wall_compression(sites_[w]);
        for (std::size_t i = 0; i < fluid_count_; ++i) sites_[i].v = kicked(sites_[i], dt);
        std::vector<Site> next = sites_;
        for (std::size_t i = 0; i < fluid_count_; ++i) {
            const Site& site = sites_[i];
            next[i].x += dt * site.v;
            next[i].v += dt * viscous_acceleration(site, dt);
            next[i].e += dt * (diffusion(site) - (1 + site.e) * divergence(site, dt));
        }
        sites_ = next;
    }

    std::vector<FluidParticle> fluid() const {
        std::vector<FluidParticle> fluid(fluid_count_);
        for (std::size_t i = 0; i < fluid_count_; ++i) {
            fluid[i] = {sites_[i].x, sites_[i].v, sites_[i].e * stiffness_of(scene_)};
        }
        return fluid;
    }

  private:
    void find_pairs() {
        for (std::size_t i = 0; i < fluid_count_; ++i) {
            for (std::size_t j = i + 1; j < sites_.size(); ++j) {
                if (length(sites_[i].x - sites_[j].x) >= 2 * h_ * (1 - 1e-6)) continue;
                sites_[i].neighbours.push_back(j);
                sites_[j].neighbours.push_back(i);
            }
        }
    }

    template <class Value, class Term>
    Value sum(const Site& i, Term term) const {
        Value result(0);
        for (const std::size_t j : i.neighbours) result += term(sites_[j]);
        return result;
    }

    double volume(const Site& j) const { return scene_.particle_volume() / (1 + j.e); }
    double head(const Vec3& x) const { return dot(scene_.gravity, x) / (c_ * c_); }
    static Vec3 halfway(const Site& i, const Site& j, double dt) { return i.x - j.x + dt / 2 * (i.v - j.v); }

    double wall_compression(const Site& w) const {
        const auto weight = sum<double>(w, [&](const Site& f) { return kernel_.w(w.x - f.x); });
        const auto weighted =
            sum<double>(w, [&](const Site& f) { return kernel_.w(w.x - f.x) * (f.e + head(w.x - f.x)); });
        return weight > 0 ? std::max(weighted / weight, 0.0) : 0;
    }

    Vec3 kicked(const Site& i, double dt) const {
        const auto push = sum<Vec3>(
            i, [&](const Site& j) { return volume(j) * kernel_.f(i.x - j.x) * (i.e + j.e) * (i.x - j.x); });
        Vec3 v = i.v + dt * (scene_.gravity + c_ * c_ / (1 + i.e) * push);
        const double clearance = 0.1 * scene_.spacing;
        for (int axis = 0; axis < scene_.dimensions; ++axis) {
            v[axis] = std::clamp(v[axis], (tank_.min[axis] + clearance - i.x[axis]) / dt,
                                 (tank_.max[axis] - clearance - i.x[axis]) / dt);
        }
        return v;
    }

    double diffusion(const Site& i) const {
        return 2 * scene_.solver.density_diffusion * h_ * c_ * sum<double>(i, [&](const Site& j) {
                   return j.wall != nullptr
                              ? 0
                              : volume(j) * kernel_.f(i.x - j.x) * (j.e - i.e + head(i.x - j.x));
               });
    }

    double divergence(const Site& i, double dt) const {
        return sum<double>(i, [&](const Site& j) {
            const Vec3 x = halfway(i, j, dt);
            return volume(j) * kernel_.f(x) * dot(i.v - j.v, x);
        });
    }

    double wall_distance(const Site& i) const {
        double distance = 2 * h_;
        for (int axis = 0; axis < scene_.dimensions; ++axis) {
            distance = std::min({distance, i.x[axis] - tank_.min[axis], tank_.max[axis] - i.x[axis]});
        }
        return std::max(distance, scene_.spacing / 2);
    }

    Vec3 viscous_acceleration(const Site& i, double dt) const {
        return sum<Vec3>(i, [&](const Site& j) {
            if (j.wall != nullptr && j.wall->kind == WallKind::free_slip) return Vec3(0);
            const Vec3 x = halfway(i, j, dt);
            const Vec3 v = i.v - j.v;
            const double gain = j.wall != nullptr ? 1 + j.wall->depth / wall_distance(i) : 1;
            const Vec3 laminar = 2 * scene_.densest().kinematic_viscosity * gain * v;
            const Vec3 artificial = scene_.solver.artificial_viscosity * h_ * c_ * std::min(dot(v, x), 0.0) /
                                    (dot(x, x) + 0.01 * h_ * h_) * x;
            return -volume(j) * kernel_.f(x) / (1 + i.e) * (laminar + artificial);
        });
    }

    const Scene& scene_;
    Box tank_;
    std::size_t fluid_count_;
    double h_ = scene_.smoothing_length();
    double c_ = scene_.solver.sound_speed;
    Wendland kernel_{scene_.dimensions, h_};
    std::vector<Site> sites_;
};

using Readings = std::vector<std::optional<double>>;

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
        if (is_height) x[scene.up_axis()] = 0;
        const double weight =
            scene.particle_volume() / (1 + particle.pressure / stiffness_of(scene)) * kernel.w(x);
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

std::vector<FluidParticle> brute_force_steps(const Scene& scene, const std::vector<FluidParticle>& fluid,
                                             const std::vector<WallParticle>& walls, double dt, int steps) {
    Stepper stepper(scene, fluid, walls);
    for (int step = 0; step < steps; ++step) stepper.step(dt);
    return stepper.fluid();
}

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
