// Spectra of the velocity field.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "backends/cpu/cpu_backend.hpp"
#include "sim/analysis/spectra/grid_kernel.hpp"
#include "sim/linalg/fft/host_transform.hpp"
#include "sim/scene_file/save.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/random.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using ::testing::HasSubstr;
constexpr double pi = std::numbers::pi;

class Field : public ::testing::TestWithParam<Target> {};

const std::array<std::string, 2> periodic{R"yaml(
dimensions: 2
gravity: [0, 0]
domain: {periodic: [x, y]}
fluids: [{box: {min: [0, 0], max: [1, 1]}, velocity: ["-cos(2*pi*x)*sin(2*pi*y)", "sin(2*pi*x)*cos(2*pi*y)"]}]
spectra: [{name: flow, field: velocity}]
)yaml",
                                          R"yaml(
gravity: [0, 0, 0]
domain: {periodic: [x, y, z]}
fluids:
  - box: {min: [0, 0, 0], max: [1, 1, 1]}
    velocity: ["sin(2*pi*x)*cos(2*pi*y)*cos(2*pi*z)", "-cos(2*pi*x)*sin(2*pi*y)*cos(2*pi*z)", 0]
spectra: [{name: flow, field: velocity}]
)yaml"};

Scene unit_box(int dimensions, int across, std::vector<std::string> changes = {}) {
    changes.push_back(fmt::format("spacing={}", 1.0 / across));
    return scene_from(periodic.at(dimensions - 2), changes);
}

EnergySpectrum spectrum_of(Simulation& simulation) {
    std::vector<std::string> warnings;
    const std::optional<EnergySpectrum> spectrum = simulation.field_spectrum(0, warnings);
    EXPECT_THAT(warnings, ::testing::IsEmpty());
    return spectrum.value_or(EnergySpectrum{});
}

template <class Part>
double integral(const EnergySpectrum& spectrum, Part part) {
    double sum = 0;
    for (const Shell& shell : spectrum.shells)
        sum += std::invoke(part, shell) * spectrum.shells.at(1).wavenumber;
    return sum;
}

double mean_energy(const Simulation& simulation) {
    const Totals totals = simulation.sample().totals;
    return totals.kinetic_energy / totals.mass;
}

TEST_P(Field, TaylorGreenLiesInOneShellAndIsSolenoidal) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    for (const int dimensions : {2, 3}) {
        Simulation simulation = simulate(unit_box(dimensions, 20, {"spectra.0.grid=17"}), backend);
        const EnergySpectrum spectrum = spectrum_of(simulation);
        const double total = integral(spectrum, &Shell::energy);
        // The wavenumber is 2 pi times the root of the dimensions.
        EXPECT_GT(spectrum.shells.at(dimensions - 1).energy() * 2 * pi, 0.99 * total);
        EXPECT_NEAR(total / mean_energy(simulation), 1, 0.05);
        EXPECT_LT(integral(spectrum, &Shell::compressive), 1e-4 * total);
    }
}

TEST_P(Field, ASoundWaveIsCompressiveAndKeepsTheKernelsGain) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    Simulation simulation =
        simulate(unit_box(2, 40, {"fluids.0.velocity=[0.5, sin(18*pi*y)]", "spectra.0.grid=64"}), backend);
    const EnergySpectrum spectrum = spectrum_of(simulation);
    const Shell& wave = spectrum.shells.at(9);
    EXPECT_DOUBLE_EQ(wave.wavenumber, 18 * pi);
    EXPECT_FALSE(wave.is_resolved);
    EXPECT_NEAR(wave.compressive * 2 * pi, 0.25 * wave.kernel_gain, 0.0025);
    EXPECT_LT(wave.solenoidal, 1e-6 * wave.compressive);
    EXPECT_NEAR(spectrum.shells[0].solenoidal * 2 * pi, 0.125, 1e-5);
}

// The mean of u²/2 on the windowed grid, by sums over all particles. The box is periodic in x alone.
double energy_on_grid(Simulation& simulation) {
    const Scene& scene = simulation.scene();
    const Spectrum& settings = scene.spectra[0];
    const double support = scene.support_radius();
    const auto wendland = [](double q) { return std::pow(std::max(1 - q, 0.0), 4) * (4 * q + 1); };
    const Frame frame = simulation.snapshot()->decode();
    const glm::ivec3 nodes = settings.nodes();
    const GridKernel kernel(2);
    const double sharpness = kernel.sharpness;
    const double scale = 1 / (kernel.integral * support * support);
    double energy = 0;
    double fluid = 0;
    for (int node = 0; node < nodes.x * nodes.y; ++node) {
        const Vec3 share = (Vec3(place_in(nodes, node)) + 0.5) / Vec3(nodes);
        glm::dvec4 sum(0);
        for (std::size_t index = 0; index < frame.id.size(); ++index) {
            Vec3 offset = frame.position[index] - glm::mix(settings.box.min, settings.box.max, share);
            offset.x = std::remainder(offset.x, 1);
            const double q = length(offset) / support;
            const double volume = scene.particle_volume() * 1000 / frame.density[index];
            sum +=
                scale * volume * wendland(q) * (1 - sharpness * q * q) * glm::dvec4(frame.velocity[index], 1);
        }
        const double window = std::pow(std::sin(pi * share.y), 4);
        energy += window * std::pow(length(Vec3(sum)) / std::max(sum.w, 0.7), 2) / 2;
        fluid += window * sum.w;
    }
    return energy / fluid;
}

TEST_P(Field, ParsevalHoldsOnAWindowedGridWithAirAndMovedParticles) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    for (const int grid : {12, 37}) {
        const Scene scene =
            unit_box(2, 16,
                     {fmt::format("spectra.0.grid={}", grid), "spectra.0.box={min: [0, 0.6], max: [1, 1.3]}",
                      "domain={min: [0, -1], max: [1, 2], periodic: [x]}"});
        Geometry geometry = build_geometry(scene);
        Random random;
        for (FluidParticle& particle : geometry.fluid) particle.velocity += random.vector(0.5, 2);
        Simulation simulation(scene, std::move(geometry), backend);
        simulation.advance_to(0.012);
        EXPECT_NEAR(integral(spectrum_of(simulation), &Shell::energy) / energy_on_grid(simulation), 1,
                    GetParam().precision == Precision::fp32 ? 3e-6 : 1e-13);
    }
}

// Every mode under `highest`, solenoidal, with a random phase.
void give_kolmogorovs_spectrum(const Scene& scene, Geometry& geometry, int across, double highest) {
    const glm::ivec3 lattice(across, across, scene.dimensions == 3 ? across : 1);
    const auto size = static_cast<std::size_t>(across);
    const TransformShape shape{{size, size, static_cast<std::size_t>(lattice.z)}, 3};
    const uint points = shape.size() / 3;
    std::vector<std::complex<double>> modes(shape.size());
    Random random;
    for (uint index = 0; index < points; ++index) {
        const Vec3 wave = (place_in(lattice, index) + across / 2) % across - across / 2;
        if (dot(wave, Vec3(1, 1e2, 1e4)) <= 0 || length(wave) > highest) continue;
        const Vec3 direction =
            normalize(cross(wave, scene.dimensions == 3 ? random.vector(1) : Vec3(0, 0, 1)));
        const double amplitude = 0.1 * std::pow(length(wave), (1 - scene.dimensions - 5.0 / 3) / 2);
        const std::complex<double> mode = std::polar(amplitude, random.between(0, 2 * pi));
        for (int axis = 0; axis < 3; ++axis) modes[axis * points + index] = direction[axis] * mode;
    }
    transform_on_host(modes.data(), shape, Precision::fp64);
    for (FluidParticle& particle : geometry.fluid) {
        const uint index = index_in(lattice, (particle.position + geometry.origin) / scene.spacing);
        for (int axis = 0; axis < 3; ++axis) particle.velocity[axis] = modes[axis * points + index].real();
    }
}

TEST_P(Field, GivesKolmogorovsSlopeOverTheResolvedRange) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const auto& [dimensions, across] : {std::pair{2, 200}, std::pair{3, 64}}) {
        const Scene scene = unit_box(dimensions, across, {fmt::format("spectra.0.grid={}", across * 3 / 4)});
        Geometry geometry = build_geometry(scene);
        give_kolmogorovs_spectrum(scene, geometry, across, 0.37 * across);
        Simulation simulation(scene, std::move(geometry), backend);
        glm::dvec4 sums(0);  // of x, y, x² and x y
        double count = 0;
        for (const Shell& shell : spectrum_of(simulation).shells) {
            if (shell.wavenumber == 0 || !shell.is_resolved) continue;
            const double x = std::log(shell.wavenumber);
            const double y = std::log(shell.energy());
            sums += glm::dvec4(x, y, x * x, x * y);
            ++count;
        }
        const double slope = (count * sums.w - sums.x * sums.y) / (count * sums.z - sums.x * sums.x);
        EXPECT_GT(count, across / 8);
        EXPECT_NEAR(slope, -5.0 / 3, 0.1) << dimensions;
        RecordProperty(fmt::format("slope_{}d", dimensions),
                       fmt::format("{:.3f} over {} shells", slope, count));
    }
}

TEST_P(Field, LeavesTheRunAsItWouldHaveBeen) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    const auto energy_after = [&](bool with_spectrum) {
        Simulation simulation = simulate(unit_box(2, 16, {"solver.pressure=implicit"}), backend);
        simulation.advance_to(0.02);
        if (with_spectrum) spectrum_of(simulation);
        simulation.advance_to(0.04);
        return mean_energy(simulation);
    };
    EXPECT_EQ(energy_after(true), energy_after(false));
}

SPUME_ON_ALL_TARGETS(Field);

TEST(GridKernel, HasTheExactMomentsOfWendlandsFunction) {
    const GridKernel kernel(2);
    EXPECT_NEAR(kernel.sharpness, 55.0 / 14, 1e-4);
    EXPECT_NEAR(kernel.integral, pi / 7 * (1 - 55.0 / 14 * 5 / 36), 1e-5);
}

TEST(FieldSpectrum, TakesTheMeanOverTheFluidAndIsZeroWhereThereIsNone) {
    const auto cpu = open_cpu(Precision::fp64, 1);
    std::vector<std::string> changes{"domain={min: [-1, -1], max: [2, 2]}",
                                     "spectra.0.window_function=rectangular"};
    const auto share_found = [&] {
        Simulation simulation = simulate(unit_box(2, 40, changes), *cpu);
        return integral(spectrum_of(simulation), &Shell::energy) / mean_energy(simulation);
    };
    EXPECT_NEAR(share_found(), 1, 0.03);
    changes.emplace_back("spectra.0.box={min: [1.5, 0], max: [2, 1]}");
    EXPECT_EQ(share_found(), 0);
}

TEST(SpectraInAScene, AreSavedWhole) {
    const std::string saved = scene_to_yaml(
        unit_box(2, 20,
                 {"probes=[{name: u, velocity: [0.5, 0.5]}]",
                  "spectra.1={name: '010', probe: u_y, window: 64, hop: 5, window_function: hamming}"}));
    const Scene scene = scene_from(saved);
    EXPECT_EQ(scene_to_yaml(scene), saved);
    EXPECT_EQ(scene.spectra.at(0).nodes(), glm::ivec3(20, 20, 1));
    EXPECT_EQ(scene.spectra.at(1).name, "010");
    EXPECT_THAT(scene.spectra.at(1).framing, ::testing::FieldsAre(64, 5, WindowFunction::hamming));
}

TEST(SpectraInAScene, AreRefusedWithTheKeyAndTheRemedy) {
    for (const auto& [change, words] : std::vector<std::pair<std::string, std::string>>{
             {"spectra.0.name=../up", "spectra.0.name: this names a file"},
             {"spectra.1={name: FLOW, field: velocity}", "another spectrum is named 'flow'"},
             {"spectra.0.grid=16000", "the limit is 1.34e+08"},
             {"spectra.0.grid=8.5", "give a whole number from 4 to 16384"},
             {"spectra.0.every=1e-9", "give at least"},
             {"spectra.0.hop=8", "this is for a spectrum of a probe"},
             {"spectra.0.probe=u", "keep one"},
             {"spectra.0.box={min: [0, 0], max: [2, 1]}", "in x reaches from 0 to 1 m"},
             {"spectra.0={name: a, probe: v}", "(valid: u_x, u_y, u)"},
             {"spectra.0={name: a, probe: u, grid: 8}", "this is for a spectrum of a field"}}) {
        const std::vector<std::string> changes{"probes=[{name: u, velocity: [0.5, 0.5]}]", change};
        EXPECT_THAT(message_of(ExitCode::bad_input, [&] { unit_box(2, 20, changes); }), HasSubstr(words));
    }
}

}  // namespace
}  // namespace spume::testing
