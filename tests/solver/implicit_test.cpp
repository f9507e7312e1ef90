// The implicit scheme.
#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>

#include "backends/cpu/cpu_backend.hpp"
#include "sim/linalg/device_matrix.hpp"
#include "sim/scene_file/load.hpp"
#include "sim/schemes/planning.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using ::testing::IsSubstring;

class Implicit : public ::testing::TestWithParam<Target> {};

const char* const implicit_dam_break = R"(
spacing: 0.02
solver: {pressure: implicit}
fluids: [{box: {min: [0, 0, 0], max: [0.16, 0.12, 0.16]}, velocity: [0.5, 0, 0]}]
solids:
  - {box: {min: [0, 0, 0], max: [0.4, 0.12, 0.3]}, container: true}
  - {box: {min: [0.18, 0, 0], max: [0.24, 0.06, 0.06]}, wall: no_slip}
)";

const char* const implicit_tank = R"(
dimensions: 2
spacing: 0.02
solver: {pressure: implicit}
fluids: [box: {min: [0, 0], max: [0.6, 0.3]}]
solids: [{box: {min: [0, 0], max: [0.6, 0.5]}, container: true}]
probes: [{name: left, pressure: [0.1, 0]}, {name: right, pressure: [0.5, 0]}, {name: top, pressure: [0.1, 0.3]}]
)";

constexpr double specific_weight = 9810;

const std::string own_product = "compute.sparse_product=own";

std::vector<FluidParticle> after_20_steps(Backend& backend, std::vector<std::string> changes,
                                          const Pace& pace = {},
                                          std::size_t page_bytes = Simulation::default_page_bytes) {
    changes.emplace_back("time.max_step=0.002");
    const Scene scene = scene_from(implicit_dam_break, changes);
    Simulation simulation(scene, build_geometry(scene), backend, page_bytes);
    while (!simulation.advance_towards(0.04, pace)) {
    }
    EXPECT_EQ(simulation.steps(), 20);
    return fluid_of(simulation);
}

bool are_identical(const std::vector<FluidParticle>& a, const std::vector<FluidParticle>& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

void expect_agreement_with_the_cpu(Backend& backend, const std::string& change) {
    static const auto expected =
        after_20_steps(*open_cpu(Precision::fp64, 1, "scalar"), {"solver.tolerance=1e-10"});
    const bool is_fp64 = backend.info().precision == Precision::fp64;
    const auto fluid = after_20_steps(
        backend, {is_fp64 ? "solver.tolerance=1e-10" : "solver.tolerance=1e-5", change}, {}, 40'000);
    const double tolerance = is_fp64 ? 1e-10 : 1e-3;
    for (std::size_t id = 0; id < expected.size(); ++id) {
        ASSERT_LT(distance(fluid.at(id).velocity, expected[id].velocity), tolerance) << change;
        ASSERT_NEAR(fluid[id].pressure, expected[id].pressure, 1e4 * tolerance) << change;
    }
}

TEST_P(Implicit, AgreesWithTheCpuInFp64) {
    SPUME_OPEN_ANY_TARGET_OR_SKIP(backend);
    expect_agreement_with_the_cpu(backend, "solver.preconditioner=jacobi");
    expect_agreement_with_the_cpu(backend, "solver.preconditioner=multigrid");
    expect_agreement_with_the_cpu(backend, own_product);
    if (!backend.info().has_sparse_library) return;
    expect_agreement_with_the_cpu(backend, "compute.sparse_product=cusparse_csr");
    expect_agreement_with_the_cpu(backend, "compute.sparse_product=cusparse");
}

TEST_P(Implicit, RepeatsBitForBitHoweverItIsSubmittedAndPaged) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    const std::vector<std::string> multigrid{"solver.preconditioner=multigrid"};
    const auto first = after_20_steps(backend, multigrid);
    EXPECT_TRUE(are_identical(after_20_steps(backend, multigrid, {.steps = 1}, 40'000), first));
    if (GetParam().backend != BackendKind::cpu) return;
    EXPECT_TRUE(are_identical(after_20_steps(*open_cpu(GetParam().precision, 5), multigrid), first));
}

double first_iterations(Backend& backend, const char* text, std::vector<std::string> changes) {
    changes.emplace_back("output.probes_every=0.0005");
    Simulation simulation = simulate(scene_from(text, changes), backend);
    simulation.advance_to(0.0005);
    return simulation.effort().value_or(SolveEffort{}).iterations;
}

TEST_P(Implicit, MultigridsIterationsGrowSlowlyWithDepth) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const auto iterations = [&](const std::string& preconditioner, const std::string& spacing) {
        return first_iterations(
            backend, implicit_tank,
            {"spacing=" + spacing, "fluids.0.velocity=[0.1, 0]", "solver.preconditioner=" + preconditioner});
    };
    const double in_150_spacings = iterations("multigrid", "0.002");
    EXPECT_LT(in_150_spacings, 2 * iterations("multigrid", "0.008"));
    EXPECT_LT(in_150_spacings, 0.2 * iterations("jacobi", "0.002"));
}

TEST_P(Implicit, MultigridsIterationsDoNotGrowWithAPeriod) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const auto iterations = [&](double length) {
        const std::string strip = fmt::format(R"yaml(
dimensions: 2
spacing: 0.01
gravity: [0, 0]
solver: {{pressure: implicit, preconditioner: multigrid}}
domain: {{periodic: [x, y]}}
fluids: [{{box: {{min: [0, 0], max: [{0}, 0.3]}}, velocity: ["sin(2*pi*x/{0}) + cos(40*x)*sin(50*y)", 0]}}]
)yaml",
                                              length);
        return first_iterations(backend, strip.c_str(), {});
    };
    EXPECT_LT(iterations(7.7), 1.6 * iterations(0.5));
}

TEST_P(Implicit, AStandingSoundWaveHasItsPeriodAndGainsNoEnergy) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"yaml(
dimensions: 2
spacing: 0.025
gravity: [0, 0]
time: {max_step: 0.0001}
solver: {pressure: implicit, sound_speed: 1000}
domain: {min: [0, 0], max: [10, 0.25], periodic: [x, y]}
fluids: [{box: {min: [0, 0], max: [10, 0.25]}, velocity: ["0.01*sin(2*pi*x/10)", 0]}]
)yaml"),
                                     backend);
    const double first = simulation.sample().totals.kinetic_energy;
    const auto energy_after = [&](double periods) {
        simulation.advance_to(periods * 10 / 1000);
        return simulation.sample().totals.kinetic_energy / first;
    };
    EXPECT_LT(energy_after(0.25), 0.002);
    // Each backward step keeps about 1 / (1 + (ω dt)²) of the energy.
    EXPECT_NEAR(energy_after(1), std::pow(1 + std::pow(2 * std::numbers::pi / 100, 2), -100), 0.02);
}

TEST(ImplicitScene, HasTheExplicitSchemesArtificialViscosityAtAnySoundSpeed) {
    const auto strength = [](const std::string& change) {
        return constants_for(scene_from(implicit_tank, {change}), Vec3(0)).artificial_viscosity;
    };
    const double usual = strength("solver.pressure=implicit");
    EXPECT_GT(usual, 0);
    for (const char* change :
         {"solver.pressure=explicit", "solver.sound_speed=150", "solver.sound_speed=1500"})
        EXPECT_NEAR(strength(change), usual, 1e-12) << change;
}

TEST_P(Implicit, ALongSealedPipeInventsNoMotion) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        scene_from(implicit_tank, {"fluids.0={box: {min: [0, 0], max: [30, 0.08]}, velocity: [0.01, 0]}",
                                   "solids.0.box.max=[30, 0.08]", "probes=[]"}),
        backend);
    simulation.advance_to(0.5);
    EXPECT_LT(simulation.sample().totals.max_speed, 0.01);
}

TEST_P(Implicit, TheWidestKernelGivesASymmetricMatrixWithEveryCoupling) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation =
        simulate(scene_from(implicit_dam_break, {"solver.smoothing_ratio=3", own_product, "solids=[]",
                                                 "fluids.0.box.max=[0.26, 0.26, 0.26]"}),
                 backend);
    simulation.advance_to(1e-5);
    std::map<std::pair<uint, uint>, double> entries;
    std::vector<int> lengths(simulation.particles());
    for (const auto& [row, column, value] : simulation.matrix().download(lengths.size()).matrix) {
        entries[{row, column}] = value;
        ++lengths[row];
    }
    EXPECT_EQ(std::ranges::max(lengths), 461);  // the lattice points within 4.8 spacings
    for (const auto& [place, value] : entries) ASSERT_EQ(entries.at({place.second, place.first}), value);
}

TEST_P(Implicit, TheMatrixGrowsWhenTheFluidIsCrowded) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    const Scene scene = scene_from(implicit_tank, {"solids=[]", own_product, "output.probes_every=1e-4"});
    Geometry geometry = build_geometry(scene);
    for (FluidParticle& particle : geometry.fluid) particle.position *= 0.7;
    Simulation simulation(scene, std::move(geometry), backend, 20'000);
    const uint capacity = simulation.state().sizes().row_capacity;
    simulation.advance_to(1e-4);
    EXPECT_GT(simulation.state().sizes().row_capacity, capacity);

    const LinearSystem system = simulation.matrix().download(450);
    std::vector<double> residual = system.right_hand_side;
    for (const auto& [row, column, value] : system.matrix)
        residual.at(row) -= value * system.solution.at(column);
    const auto norm = [](const std::vector<double>& vector) {
        return std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
    };
    EXPECT_GT(norm(system.right_hand_side), 0);
    EXPECT_LT(norm(residual), 1e-3 * norm(system.right_hand_side));
}

TEST_P(Implicit, LoneParticlesAndSprayFallFreely) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    Simulation simulation =
        simulate(scene_from(implicit_tank, {"solver.sound_speed=1e10",
                                            "fluids=[box: {min: [0.1, 0.4], max: [0.12, 0.42]}, "
                                            "box: {min: [0.3, 0.4], max: [0.34, 0.44]}]"}),
                 backend);
    simulation.advance_to(0.05);
    ASSERT_EQ(simulation.particles(), 5);
    for (const FluidParticle& particle : fluid_of(simulation))
        EXPECT_LT(distance(particle.velocity, Vec3(0, -9.81 * 0.05, 0)), 1e-4);
}

TEST_P(Implicit, SeparatePoolsEachKeepTheirOwnPressure) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        scene_from(implicit_tank,
                   {"solids.1={box: {min: [0.24, 0], max: [0.36, 0.5]}}",
                    "fluids=[box: {min: [0, 0], max: [0.24, 0.4]}, box: {min: [0.36, 0], max: [0.6, 0.2]}]"}),
        backend);
    simulation.advance_to(1);
    EXPECT_NEAR(reading(simulation.sample(), 0) / specific_weight, 0.4, 0.008);
    EXPECT_NEAR(reading(simulation.sample(), 1) / specific_weight, 0.2, 0.008);
}

TEST_P(Implicit, AClosedFullTankStaysHydrostaticAtItsLevel) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(implicit_tank, {"solids.0.box.max.1=0.3"}), backend);
    for (const Sample& sample : samples_until(simulation, 2, 4)) {
        EXPECT_NEAR(reading(sample, 0) / specific_weight, 0.3, 0.006);
        EXPECT_NEAR(reading(sample, 2) / specific_weight, 0, 0.006);
        EXPECT_LT(sample.totals.max_speed, 0.03);
    }
}

TEST_P(Implicit, AClosedRoundTankComesToRest) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        scene_from(implicit_tank, {"solids.0={sphere: {center: [0, 0], radius: 0.3}, container: true}",
                                   "fluids.0.box={min: [-1, -1], max: [1, 1]}", "spacing=0.02"}),
        backend);
    simulation.advance_to(4);
    EXPECT_LT(simulation.sample().totals.max_speed, 0.02);
}

TEST_P(Implicit, AnImpactShortensTheStepAndAddsNoEnergy) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const auto column_over = [&](const std::string& floor) {
        return simulate(
            scene_from(implicit_tank, {"solids.0.box={min: [0, " + floor + "], max: [0.24, 6]}",
                                       "fluids.0={box: {min: [0, 0], max: [0.24, 2]}, velocity: [0, -2]}"}),
            backend);
    };
    const std::uint64_t steps_in_free_fall = [&] {
        Simulation falling = column_over("-0.1");
        falling.advance_to(0.004);
        return falling.steps();
    }();
    Simulation simulation = column_over("0");
    const double energy = simulation.sample().totals.kinetic_energy;
    for (const Sample& sample : samples_until(simulation, 0.04, 10))
        EXPECT_LT(sample.totals.kinetic_energy, energy);
    EXPECT_GT(simulation.steps(), 10 * steps_in_free_fall);
}

TEST_P(Implicit, WaterHundredsOfSpacingsDeepSolves) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        scene_from(implicit_tank, {"solids.0.box.max=[0.12, 11]",
                                   "fluids.0={box: {min: [0, 0], max: [0.12, 10]}, velocity: [0, -0.01*y]}"}),
        backend);
    simulation.advance_to(0.003);
    EXPECT_LE(simulation.effort().value_or(SolveEffort{0, 1}).residual, 1e-3);
}

TEST_P(Implicit, APressureThatDiesAwayDoesNotUnderflowIntoAFailure) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        scene_from(implicit_tank, {"spacing=0.01", "solids=[]", "solver.sound_speed=30",
                                   "domain={min: [-1, -2], max: [1, 1]}", "fluids.0.box.max=[0.01, 0.01]"}),
        backend);
    samples_until(simulation, 0.3, 60);
    EXPECT_NEAR(simulation.sample().totals.max_speed, 0.3 * 9.81, 1e-3);
}

TEST_P(Implicit, SloshesAtItsPeriodInStepsTenTimesTheExplicitOnes) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    constexpr double wavenumber = std::numbers::pi / 0.6;
    const double period = 2 * std::numbers::pi / std::sqrt(9.81 * wavenumber * std::tanh(wavenumber * 0.3));
    std::vector<std::string> changes{
        "fluids.0.velocity=[0.05*sin(pi*x/0.6)*cosh(pi*y/0.6), -0.05*cos(pi*x/0.6)*sinh(pi*y/0.6)]",
        "probes=[{name: middle, velocity: [0.3, 0.15]}]"};
    Simulation implicit = simulate(scene_from(implicit_tank, changes), backend);
    const double first = reading(implicit.sample(), 0);
    const std::vector<Sample> quarters = samples_until(implicit, period, 4);
    for (int quarter = 0; quarter < 4; ++quarter)
        EXPECT_NEAR(reading(quarters[quarter], 0) / first, std::cos((quarter + 1) * std::numbers::pi / 2),
                    0.15);

    changes.emplace_back("solver={sound_speed: 150}");
    const auto other = open_cpu(Precision::fp32, 1);
    Simulation acoustic = simulate(scene_from(implicit_tank, changes), *other);
    acoustic.advance_to(period / 10);
    EXPECT_GT(acoustic.steps(), implicit.steps());
}

TEST_P(Implicit, TaylorGreenVorticesDecayAtTheirRate) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        load_scene(SPUME_SOURCE_DIR "/configs/taylor_green_2d.yaml", {"solver.pressure=implicit"}), backend);
    for (const Sample& sample : samples_until(simulation, 1, 20)) {
        const double exact = 250 * std::exp(-0.16 * std::numbers::pi * std::numbers::pi * sample.time);
        EXPECT_NEAR(sample.totals.kinetic_energy / exact, 1, 0.05) << sample.time;
    }
}

TEST_P(Implicit, ASliverOfAStepKeepsThePressure) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        scene_from(implicit_tank, {"fluids.0.box.max=[0.2, 0.2]", "output.probes_every=0.005"}), backend);
    const double expected = reading(samples_until(simulation, 0.04, 8).back(), 0);
    EXPECT_GT(expected, 500);
    for (const double sliver : {1e-6, 1e-4, 1e-3}) {
        simulation.advance_to(simulation.time() + sliver);
        EXPECT_NEAR(reading(simulation.sample(), 0), expected, 0.02 * expected) << sliver;
    }
}

// As when the viewer films in slow motion.
TEST_P(Implicit, NothingButSliversGivesTheSameFlow) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const auto after_legs = [&](int legs) {
        Simulation simulation = simulate(
            scene_from(implicit_tank, {"fluids.0.box.max=[0.2, 0.2]", "output.probes_every=0.002"}), backend);
        return samples_until(simulation, 0.2, legs).back();
    };
    const Sample usual = after_legs(100);
    const Sample slow = after_legs(2000);
    EXPECT_NEAR(slow.totals.kinetic_energy / usual.totals.kinetic_energy, 1, 0.03);
    EXPECT_NEAR(reading(slow, 0) / reading(usual, 0), 1, 0.1);
}

TEST_P(Implicit, ASolveThatFallsShortMovesNothing) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    if (GetParam().precision == Precision::fp64)
        GTEST_SKIP() << "fp64 reaches every tolerance that a scene may ask for";
    Simulation simulation = simulate(scene_from(implicit_dam_break, {"solver.tolerance=1e-10"}), backend);
    const auto before = fluid_of(simulation);
    EXPECT_PRED_FORMAT2(IsSubstring, "did not converge at t = 0 s, in step 1",
                        message_of(ExitCode::diverged, [&] { simulation.advance_to(0.01); }));
    EXPECT_TRUE(are_identical(fluid_of(simulation), before));
}

SPUME_ON_ALL_TARGETS(Implicit);

TEST(ImplicitScene, NumbersTheBodiesOfFluidThatAreSealed) {
    const std::string divider = "solids.1={box: {min: [0.24, 0], max: [0.36, 0.3]}}";
    EXPECT_EQ(build_geometry(scene_from(implicit_tank, {divider, "solids.0.box.max.1=0.3"})).parts, 3);
    EXPECT_EQ(build_geometry(scene_from(implicit_tank, {divider})).parts, 1);
    EXPECT_TRUE(build_geometry(scene_from(implicit_tank, {divider})).has_free_surface);
    EXPECT_FALSE(
        build_geometry(scene_from(implicit_tank, {divider, "solids.0.box.max.1=0.3", "domain.periodic=[x]"}))
            .has_free_surface);
}

}  // namespace
}  // namespace spume::testing
