#include "sim/analysis/probes/gauges.hpp"

#include "sim/analysis/passes.hpp"
#include "sim/core/kernel.h"
#include "sim/geometry/layout.hpp"
#include "sim/scene/body_order.hpp"
#include "sim/scene/equation_of_state.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/scene/probe_columns.hpp"

namespace spume {

namespace {

constexpr std::size_t total_gauges = 2;

// A point is dry if fluid fills less of its kernel than this. A wall leaves 1/2, the corner of a tank 1/8.
constexpr double least_wet_share = 0.05;
// The density of a drop of one or two particles says nothing of a pressure.
constexpr double least_particles_for_pressure = 3;

Gauge gauge_for(const Probe& probe, const Vec3& origin) {
    constexpr std::array kinds{height_gauge,      height_gauge, pressure_gauge,  velocity_gauge,
                               temperature_gauge, front_gauge,  discharge_gauge, volume_gauge};
    const Vec3 vector = probe.kind == ProbeKind::front ? glm::normalize(probe.vector) : probe.vector - origin;
    return {.vector = {vector, 0}, .kind = static_cast<real>(kinds.at(static_cast<std::size_t>(probe.kind)))};
}

double volume_times_kernel(int dimensions, const Scene& scene) {
    return scene.particle_volume() * wendland_scale(dimensions, scene.support_radius());
}

double gauge_count(const Scene& scene) {
    return static_cast<double>(total_gauges +
                               std::ranges::count_if(single_probes(scene), &Probe::reads_fluid));
}

// An odd multiple of the fold, so that a thread's particles do not all fall on one set of the CPU's cache.
double gauge_threads(const Scene& scene, const Capacity& capacity) {
    const double threads = std::clamp(capacity.likely_fluid / 16, 1.0, 250e3 / gauge_count(scene));
    return round_up(std::min(threads, 16e3), 2 * gauge_fold) + gauge_fold;
}

// A vector, and what turns about it: in 2D that is z alone.
void add_vectors(Sample& sample, const Vec3& linear, const Vec3& angular, int dimensions) {
    for (int axis = 0; axis < dimensions; ++axis) sample.probes.emplace_back(linear[axis]);
    for (int axis = dimensions == 3 ? 0 : 2; axis < 3; ++axis) sample.probes.emplace_back(angular[axis]);
}

}  // namespace

double gauge_bytes(const Scene& scene, const Capacity& capacity, Precision precision) {
    return gauge_count(scene) * gauge_threads(scene, capacity) *
           static_cast<double>(device_size<Reading>(precision));
}

double counted_material(const Probe& probe, const Scene& scene) {
    if (probe.material) return static_cast<double>(*probe.material);
    double least = 1;
    for (const std::size_t used : scene.used_materials()) {
        const Material& material = scene.materials[used];
        if (probe.kind == ProbeKind::height || modulus_of_gas(material, scene) == 0)
            least = std::min(least, material.density / scene.densest().density);
    }
    return -0.999 * least;
}

Gauges::Gauges(const Scene& scene, const Vec3& origin, const std::vector<Vec3>& soundings, DeviceState& state)
    : scene_(scene),
      probes_(single_probes(scene)),
      origin_(origin),
      memory_(state.memory()),
      ranks_(state.ranks()),
      gauges_{{{scene.held_gravity(), 0}, energy_gauge}, {real4(0), extremes_gauge}},
      soundings_(soundings.size()) {
    const BodyOrder bodies(scene);
    std::size_t aperture = scene.outlets.size();
    Barriers regions;
    for (Probe probe : probes_) {
        if (!probe.reads_fluid()) continue;
        const uint carrier =
            probe.solid && scene.solids[*probe.solid].moves() ? bodies.number_of(*probe.solid) : 0;
        const bool is_volume = probe.kind == ProbeKind::volume;
        if (is_volume) probe.vector = geometry::centre_of(bounds(probe.shape, scene.dimensions));
        if (is_volume)
            geometry::Body(geometry::relative_to(probe.vector, probe.shape), scene.dimensions)
                .append_to(regions, 0);
        if ((probe.has_place() || is_volume) && carrier == 0)
            probe.vector = scene.image_in_domain(probe.vector);
        Gauge& gauge = gauges_.emplace_back(gauge_for(probe, origin));
        gauge.carrier = carrier;
        gauge.material = counted_material(probe, scene);
        if (probe.kind == ProbeKind::discharge) gauge.index = static_cast<real>(aperture++);
        if (is_volume) gauge.index = static_cast<real>(regions.pieces.size() - 1);
    }
    for (const Vec3& point : soundings) gauges_.push_back({{point - origin, 0}, height_gauge});

    job_.threads = static_cast<uint>(gauge_threads(scene, state.capacity()));
    memory_.assign(job_.gauges, gauges_);
    memory_.assign(job_.regions, regions.pieces);
    memory_.assign(job_.vertices, regions.vertices);
    memory_.assign(job_.mesh_nodes, regions.mesh_nodes);
    memory_.assign(job_.mesh_corners, regions.mesh_corners);
    memory_.allocate(job_.shares, gauges_.size() * job_.threads);
    memory_.allocate(job_.folds, gauges_.size() * folds(), Placement::host);
    memory_.assign(job_place_, {job_});
}

Stages Gauges::stages() const {
    const auto count = static_cast<uint>(gauges_.size());
    return {pass::measure(count * job_.threads, job_place_),
            pass::fold_readings(count * folds(), job_place_)};
}

void Gauges::move_soundings(const std::vector<Vec3>& points) {
    if (points.empty()) return;
    for (std::size_t gauge = gauges_.size() - soundings_; const Vec3& point : points)
        gauges_[gauge++].vector = {point - origin_, 0};
    memory_.upload(job_.gauges, gauges_);
}

std::vector<double> Gauges::depths() const {
    std::vector<double> depths(soundings_);
    if (depths.empty()) return depths;
    const std::vector<Reading> all = readings();
    std::ranges::transform(std::span(all).last(soundings_), depths.begin(), [&](const Reading& reading) {
        return reading.weight * volume_times_kernel(scene_.dimensions - 1, scene_);
    });
    return depths;
}

std::vector<Reading> Gauges::readings() const {
    const std::vector<Reading> parts = memory_.download(job_.folds, gauges_.size() * folds());
    std::vector<Reading> all;
    for (const Gauge& gauge : gauges_) {
        const auto kind = static_cast<int>(gauge.kind);
        Reading reading = no_reading(kind);
        for (const Reading& part : std::span(parts).subspan(all.size() * folds(), folds()))
            reading = combine_readings(kind, reading, part);
        all.push_back(reading);
    }
    const std::size_t count = all.size();
    all = ranks_.gathered(std::move(all));
    for (std::size_t index = count; index < all.size(); ++index)
        all[index % count] =
            combine_readings(static_cast<int>(gauges_[index % count].kind), all[index % count], all[index]);
    all.resize(count);
    return all;
}

Sample Gauges::interpret(const OtherReadings& others, double time, std::uint64_t particles,
                         std::span<const Pose> poses, std::span<const Load> loads,
                         std::span<const LinkReading> links) const {
    const std::vector<Reading> read = readings();
    const Vec3 energy = scene_.particle_mass() * read[0].value;
    const double mass = energy.z;
    const Vec3 extremes = glm::max(read[1].value, 0.0);
    Sample sample{.time = time,
                  .totals = {.particles = particles,
                             .mass = mass,
                             .kinetic_energy = energy.x,
                             .potential_energy = energy.y - mass * glm::dot(scene_.held_gravity(), origin_),
                             .max_speed = extremes.x,
                             .max_density_error = extremes.y}};
    std::size_t gauge = total_gauges;
    for (std::size_t index = 0; index < probes_.size(); ++index) {
        const Probe& probe = probes_[index];
        const std::size_t solid = probe.solid.value_or(0);
        if (others.contains(index)) {
            sample.probes.push_back(others.at(index));
        } else if (probe.kind == ProbeKind::force) {
            add_vectors(sample, loads[solid].force, torque_of(probe, loads[solid], poses[solid], time),
                        scene_.dimensions);
        } else if (probe.kind == ProbeKind::pose) {
            add_vectors(sample, poses[solid].center,
                        glm::degrees(glm::eulerAngles(poses[solid].orientation)) + 0.0, scene_.dimensions);
        } else if (probe.kind == ProbeKind::link) {
            const auto [force, position, power] = links[probe.link];
            sample.probes.insert(sample.probes.end(), {force, position, power});
        } else {
            add_probe(sample, probe, read[gauge]);
        }
        gauge += probe.reads_fluid() ? 1 : 0;
    }
    return sample;
}

// The load is a mean since the last row, so the arm is that of halfway back.
Vec3 Gauges::torque_of(const Probe& probe, const Load& load, const Pose& pose, double time) const {
    if (!probe.about) return load.torque;
    Vec3 arm = pose.orientation * (scene_.solids[probe.solid.value_or(0)].center - *probe.about);
    arm -= std::min(time, scene_.output.probes_every) / 2 * glm::cross(pose.spin, arm);
    return load.torque + glm::cross(arm, load.force);
}

void Gauges::add_probe(Sample& sample, const Probe& probe, const Reading& reading) const {
    const bool wet = reading.weight * volume_times_kernel(scene_.dimensions, scene_) >= least_wet_share;
    const auto add_if = [&](bool known, double value) {
        sample.probes.push_back(known ? std::optional(value) : std::nullopt);
    };

    switch (probe.kind) {
        case ProbeKind::height:
            sample.probes.emplace_back(reading.weight * volume_times_kernel(scene_.dimensions - 1, scene_));
            break;
        case ProbeKind::pressure:
            sample.probes.emplace_back(wet && reading.value.y >= least_particles_for_pressure
                                           ? pressure_at(reading.value.x / reading.weight, scene_)
                                           : 0);
            break;
        case ProbeKind::velocity:
            for (int axis = 0; axis < scene_.dimensions; ++axis)
                add_if(wet, reading.value[axis] / reading.weight);
            break;
        case ProbeKind::temperature:
            add_if(wet, reading.value.x / reading.weight);
            break;
        case ProbeKind::discharge:
            sample.probes.emplace_back(reading.value.x * volume_times_kernel(1, scene_));
            break;
        case ProbeKind::volume:
            sample.probes.emplace_back(reading.value.x * scene_.particle_volume());
            break;
        default: {
            // The fluid ends half a spacing beyond the centre of its last particle.
            const Vec3 direction = glm::normalize(probe.vector);
            add_if(sample.totals.particles > 0,
                   reading.value.x + glm::dot(direction, origin_) + scene_.spacing / 2);
            break;
        }
    }
}

}  // namespace spume
