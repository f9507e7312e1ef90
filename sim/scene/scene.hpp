#pragma once

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/compute.hpp"
#include "sim/core/series.hpp"
#include "sim/scene/formula.hpp"
#include "sim/scene/link.hpp"
#include "sim/scene/material.hpp"
#include "sim/scene/opening.hpp"
#include "sim/scene/solid.hpp"
#include "sim/scene/view.hpp"
#include "sim/shapes/shape.hpp"

namespace spume {

struct TimeSettings {
    double end = 0;  // s
    double cfl = 1;
    std::optional<double> max_step;  // s
};

// Who makes the sparse product on CUDA.
enum class ProductKind { cusparse, cusparse_csr, own, matrix_free };

struct ComputeSettings {
    BackendKind backend = BackendKind::automatic;
    Precision precision = Precision::fp32;
    ProductKind sparse_product = ProductKind::matrix_free;
};

enum class Scheme { explicit_pressure, implicit_pressure };
enum class Shifting { automatic, on, off };
enum class Preconditioner { automatic, jacobi, multigrid };
enum class ViscousScheme { automatic, explicit_viscosity, implicit_viscosity };

struct SolverSettings {
    Scheme pressure = Scheme::explicit_pressure;
    double smoothing_ratio = 1.5;  // h / spacing
    double sound_speed = 0;        // m/s
    double artificial_viscosity = 0.02;
    double density_diffusion = 0.1;
    Shifting shifting = Shifting::automatic;
    double tolerance = 1e-3;
    Preconditioner preconditioner = Preconditioner::automatic;
    ViscousScheme viscosity = ViscousScheme::automatic;
    double smagorinsky = 0;
};

struct Fluid {
    std::string where;         // "file:line: fluids.0", to begin a message about it
    std::size_t material = 0;  // index into Scene::materials
    Shape shape;
    VectorFormula velocity{"0", "0", "0"};     // m/s
    std::optional<std::string> temperature{};  // K: a formula

    Sketch sketch{};
    std::optional<Pool> pool{};

    Displacement start{};  // from where it is drawn, with its container
    // At the start, in m/s: in the scene's coordinates, and in the frame that it moves with.
    double top_speed = 0;
    double top_relative_speed = 0;
};

struct Absorber {
    std::string where;
    Box box;
    Vec3 direction{0};    // in which the damping rises
    double strength = 0;  // 1/s, at the far end
};

// The tests in Probe, gauge_for and quantity_of go by this order.
enum class ProbeKind {
    height,
    elevation,
    pressure,
    velocity,
    temperature,
    front,
    discharge,
    volume,
    force,
    max_pressure,
    pose,
    link
};

struct Probe {
    std::string where;
    std::string name;
    ProbeKind kind = ProbeKind::height;
    Vec3 vector{0};  // a point (its vertical coordinate is 0 for a column), or front's direction as given
    std::optional<std::size_t> solid;  // that it is about, or attached to
    Gate gate{};                       // for a discharge
    std::size_t link = 0;              // that it is about
    std::optional<Vec3> to{};          // the end of a line of points
    int count = 1;                     // of those
    std::optional<Vec3> about{};
    std::optional<std::size_t> material{};  // none for all but gases
    Sketch sketch{};                        // of a volume
    Shape shape{};

    std::optional<Signal> measured{};  // a table, for the report
    std::string measured_column{};     // of probes.csv, that it is to be compared with

    bool is_column() const { return kind < ProbeKind::pressure; }
    bool has_place() const { return kind < ProbeKind::front; }
    bool reads_fluid() const { return kind < ProbeKind::force; }
};

// Of the velocity field, or of a probe.
struct Spectrum {
    std::string where;
    std::string name;
    std::string probe;       // or one of its columns; empty for the field
    FramingRequest framing;  // the field has only the function
    Box box;
    int grid = 0;      // nodes along the box's longest side
    double every = 0;  // s

    bool is_of_field() const { return probe.empty(); }
    glm::ivec3 nodes() const {
        const Vec3 size = box.max - box.min;
        return glm::max(glm::round(size * (grid / largest_of(size))), 1.0);
    }
};

enum class FrameFormat { vtu, vtkhdf };

// Simulated seconds; 0 turns one off.
struct OutputSettings {
    double probes_every = 0;
    double frames_every = 0;
    double checkpoint_every = 0;
    double checkpoint_wall_seconds = 300;
    std::optional<Interval> window;  // of the statistics
    FrameFormat format = FrameFormat::vtu;
    bool wall_loads = true;        // whether the solids' frames have them
    int pictures = 3;              // in the report
    std::array<bool, 2> fields{};  // whether frames have the shear rate, and the viscosity
};

// Gravity that is a signal.
struct VaryingGravity {
    std::array<Signal, 3> signals;
    std::vector<Vec3> extremes{};  // where it is strongest, and least and most along each axis
    double shortest_swing = HUGE_VAL;
};

// A checked scene with every default filled in.
struct Scene {
    std::string name;  // the file's name without its extension
    int dimensions = 3;
    double spacing = 0;  // m
    Vec3 gravity{0};     // m/s2, at the start
    std::optional<VaryingGravity> varying_gravity;
    TimeSettings time;
    ComputeSettings compute;
    SolverSettings solver;
    Box domain;  // a particle that leaves it is lost
    glm::bvec3 periodic{false};
    Vec3 frame_velocity{0};  // that all of the scene shares at the start, as a tank on a truck does
    std::vector<Material> materials;
    std::vector<Fluid> fluids;  // at least one, unless some can come in
    std::vector<Inlet> inlets;
    std::vector<Outlet> outlets;
    std::vector<Solid> solids;
    std::vector<Link> links;
    std::vector<Absorber> absorbers;
    std::vector<Probe> probes;
    std::vector<Spectrum> spectra;
    OutputSettings output;
    ViewSettings view;
    // The dotted keys that are left out, and whose defaults follow from the rest.
    std::vector<std::string> derived;
    // What `solver.viscosity: auto` chose in the run that this one goes on from.
    std::optional<bool> solved_viscosity;

    bool is_implicit() const { return solver.pressure == Scheme::implicit_pressure; }
    int up_axis() const { return dimensions - 1; }
    Vec3 up() const { return dimensions == 3 ? Vec3(0, 0, 1) : Vec3(0, 1, 0); }
    bool has_moving_solids() const { return std::ranges::any_of(solids, &Solid::moves); }
    bool has_terrain() const {
        return std::ranges::any_of(solids, [](const Solid& solid) { return solid.terrain.has_value(); });
    }
    bool has_lines() const { return std::ranges::count(links, LinkKind::line, &Link::kind) > 0; }
    // What positions on a device are relative to.
    Vec3 origin() const { return (domain.min + domain.max) / 2.0; }
    bool has_probe(ProbeKind kind) const { return std::ranges::count(probes, kind, &Probe::kind) > 0; }
    Interval window() const { return output.window.value_or(Interval{0, time.end}); }
    // 0 along an axis that is not periodic.
    Vec3 period() const { return Vec3(periodic) * (domain.max - domain.min); }
    Vec3 image_in_domain(const Vec3& point) const {
        return glm::mix(point, domain.min + glm::mod(point - domain.min, period()), periodic);
    }
    // What pressure can balance. Along a periodic axis, gravity drives a flow.
    Vec3 held(const Vec3& acceleration) const { return (1.0 - Vec3(periodic)) * acceleration; }
    Vec3 held_gravity() const { return held(gravity); }
    // Those that bound what it can do in the run.
    std::vector<Vec3> gravities() const {
        return varying_gravity ? varying_gravity->extremes : std::vector{gravity};
    }
    double smoothing_length() const { return solver.smoothing_ratio * spacing; }
    double support_radius() const { return 2 * smoothing_length(); }
    double particle_volume() const { return std::pow(spacing, dimensions); }
    double particle_mass() const { return densest().density * particle_volume(); }
    // Of the support radius. In 3D, the rest holds a seventh of the pairs and 0.04% of a gradient.
    double listed_share() const { return dimensions == 3 ? 0.95 : 1; }
    double listed_particles() const { return std::pow(listed_share(), dimensions) * particles_in_support(); }
    double particles_in_support() const {
        const double ball = dimensions == 3 ? 4 * std::numbers::pi / 3 : std::numbers::pi;
        return ball * std::pow(2 * solver.smoothing_ratio, dimensions);
    }
    // The indices of those that a fluid or an inlet has, in rising order.
    std::vector<std::size_t> used_materials() const;
    // Of those. The sound speed is its own, and the device's masses are relative to its.
    const Material& densest() const;
    bool has_openings() const { return !inlets.empty() || !outlets.empty(); }
    bool has_inflow() const {
        return !inlets.empty() ||
               std::ranges::any_of(outlets, [](const Outlet& each) { return each.level.has_value(); });
    }
    bool has_tension() const;
    // Whether anything has or reads a temperature.
    bool is_thermal() const;

    // A container's wall is this many spacings thick, which fills the support of a particle that touches it.
    int wall_layers() const { return static_cast<int>(std::ceil(2 * solver.smoothing_ratio - 0.5)); }
    double wall_thickness() const { return wall_layers() * spacing; }
};

}  // namespace spume
