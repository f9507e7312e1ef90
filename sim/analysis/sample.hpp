#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace spume {

// Sums and extremes over the fluid. In 2D, mass and energies are per metre of depth.
struct Totals {
    std::uint64_t particles = 0;
    double mass = 0;               // kg
    double kinetic_energy = 0;     // J
    double potential_energy = 0;   // J, from the scene's zero
    double max_speed = 0;          // m/s
    double max_density_error = 0;  // |rho / rho0 - 1|
};

struct SolveEffort {
    double iterations = 0;  // in an average step
    double residual = 0;    // the largest
};

// Particles since the start.
struct Throughput {
    std::uint64_t entered = 0;
    std::uint64_t left = 0;  // by outlets
};

struct Sample {
    double time = 0;
    Totals totals;
    std::vector<std::optional<double>> probes;  // one for each column of probes.csv; none where it is dry
    std::optional<SolveEffort> effort{};
    std::optional<double> viscous_iterations{};  // in an average step, for all components
    std::optional<Throughput> throughput{};
};

}  // namespace spume
