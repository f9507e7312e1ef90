// One dam break, run in ways that must not change its result.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "backends/cpu/cpu_backend.hpp"
#include "sim/scene/probe_columns.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

constexpr double impact_seconds = 0.15;
constexpr int sample_count = 10;

// The water meets all three obstacles within this time.
Scene dam_break(const Vec3& corner = Vec3(0)) {
    const auto at = [&](double x, double y, double z) {
        return fmt::format("[{}, {}, {}]", corner.x + x, corner.y + y, corner.z + z);
    };
    const auto box = [&](const std::string& min, const std::string& max) {
        return fmt::format("box: {{min: {}, max: {}}}", min, max);
    };
    return scene_from(
        "spacing: 0.02",
        {fmt::format("fluids.0={{{}}}", box(at(0, 0, 0), at(0.16, 0.2, 0.2))),
         fmt::format("solids.0={{{}, container: true}}", box(at(0, 0, 0), at(0.4, 0.2, 0.26))),
         fmt::format("solids.1={{{}, wall: no_slip}}", box(at(0.2, 0, 0), at(0.26, 0.05, 0.06))),
         fmt::format("solids.2={{cylinder: {{start: {}, end: {}, radius: 0.03}}}}", at(0.22, 0.11, 0),
                     at(0.22, 0.11, 0.2)),
         fmt::format("solids.3={{sphere: {{center: {}, radius: 0.03}}}}", at(0.24, 0.18, 0.02)),
         fmt::format("probes.0={{name: level, height: [{}, {}]}}", corner.x + 0.08, corner.y + 0.1),
         fmt::format("probes.1={{name: floor, pressure: {}}}", at(0.05, 0.1, 0)),
         fmt::format("probes.2={{name: impact, pressure: {}}}", at(0.19, 0.11, 0.02)),
         fmt::format("probes.3={{name: flow, velocity: {}}}", at(0.15, 0.07, 0.04)),
         "probes.4={name: tip, front: [1, 0, 0]}"});
}

struct Outcome {
    std::vector<Sample> samples;
    std::vector<FluidParticle> fluid;
    std::uint64_t steps = 0;
    std::uint64_t rebuilds = 0;
};

Outcome run_on(Backend& backend, const Scene& scene = dam_break(),
               std::size_t page_bytes = Simulation::default_page_bytes) {
    Simulation simulation(scene, build_geometry(scene), backend, page_bytes);
    return {samples_until(simulation, impact_seconds, sample_count), fluid_of(simulation), simulation.steps(),
            simulation.rebuilds()};
}

void expect_identical(const Outcome& a, const Outcome& b) {
    EXPECT_EQ(a.steps, b.steps);
    for (int sample = 0; sample < sample_count; ++sample) {
        EXPECT_EQ(a.samples[sample].probes, b.samples[sample].probes);
        EXPECT_EQ(a.samples[sample].totals.kinetic_energy, b.samples[sample].totals.kinetic_energy);
    }
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(a.fluid)), std::as_bytes(std::span(b.fluid))));
}

// Each column is measured against its own largest reading.
void expect_probes_close(const Outcome& expected, const Outcome& actual, double tolerance) {
    const std::vector<std::string> columns = probe_columns(dam_break());
    for (std::size_t column = 0; column < columns.size(); ++column) {
        double scale = 0;
        for (const Sample& sample : expected.samples)
            scale = std::max(scale, std::abs(reading(sample, column)));
        EXPECT_GT(scale, 0) << columns[column];
        for (int sample = 0; sample < sample_count; ++sample) {
            EXPECT_NEAR(reading(actual.samples[sample], column), reading(expected.samples[sample], column),
                        tolerance * scale)
                << columns[column] << " at " << expected.samples[sample].time << " s";
        }
    }
}

const Outcome& plain_fp64_run() {
    static const Outcome outcome = run_on(*open_cpu(Precision::fp64, 1, "scalar"));
    return outcome;
}

using Agreement = ::testing::TestWithParam<Target>;

TEST_P(Agreement, ARunMatchesPlainFp64AndRepeatsBitForBitHoweverItsListsArePaged) {
    SPUME_OPEN_ANY_TARGET_OR_SKIP(backend);
    const Outcome outcome = run_on(backend);
    EXPECT_GE(outcome.steps, 100);
    EXPECT_GE(outcome.rebuilds, 5);
    expect_probes_close(plain_fp64_run(), outcome, GetParam().precision == Precision::fp64 ? 1e-9 : 0.01);
    expect_identical(outcome, run_on(backend, dam_break(), /*page_bytes=*/1));
}

SPUME_ON_ALL_TARGETS(Agreement);

TEST(CpuAgreement, AnyNumberOfThreadsGivesTheSameBits) {
    for (const Precision precision : {Precision::fp32, Precision::fp64}) {
        const Outcome alone = run_on(*open_cpu(precision, 1));
        for (const int threads : {2, 3, 7}) {
            SCOPED_TRACE(::testing::Message() << name_of(precision) << ", " << threads << " threads");
            expect_identical(alone, run_on(*open_cpu(precision, threads)));
        }
    }
}

TEST(CpuAgreement, EveryInstructionSetGivesTheSameProbesInFp64) {
    for (const std::string_view set : cpu_instruction_sets()) {
        SCOPED_TRACE(set);
        expect_probes_close(plain_fp64_run(), run_on(*open_cpu(Precision::fp64, 0, set)), 1e-9);
    }
}

using FarFromZero = ::testing::TestWithParam<Target>;

TEST_P(FarFromZero, ASceneGivesTheSameProbes) {
    SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(backend);
    const Outcome at_zero = run_on(backend);
    for (const double distance : {1e3, 5e6}) {
        SCOPED_TRACE(distance);
        Outcome far = run_on(backend, dam_break(Vec3(distance)));
        for (Sample& sample : far.samples)
            sample.probes.back() = reading(sample, sample.probes.size() - 1) - distance;
        expect_probes_close(at_zero, far, 0.01);
    }
}

INSTANTIATE_TEST_SUITE_P(On, FarFromZero,
                         ::testing::Values(Target{BackendKind::cpu}, Target{BackendKind::vulkan},
                                           Target{BackendKind::cuda}),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace spume::testing
