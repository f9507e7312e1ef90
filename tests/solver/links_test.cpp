// Hinges, sliders, balls, springs and lines, against what mechanics says of them.
#include <fmt/format.h>

#include "tests/support/messages.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using Linked = ::testing::TestWithParam<Target>;
using ::testing::IsSubstring;

// Its one probe reads the link named `read`.
Scene linked_scene(const std::vector<std::string>& solids, const std::string& links,
                   const std::string& gravity = "[0, 0, -10]") {
    return dry_scene(
        solids, gravity,
        {"links=[" + links + "]", "probes=[{name: read, link: read}]", "output.probes_every=0.01"});
}

constexpr const char* bob = "name: a, sphere: {center: [0.4, 0, 0], radius: 0.05}, floating: {mass: 2}";

double energy_of(const Simulation& simulation) {
    double energy = 0;
    for (std::size_t index = 0; const Pose& pose : simulation.poses()) {
        const std::optional<Floating>& floating = simulation.scene().solids[index++].floating;
        if (!floating) continue;
        const Vec3 spin = glm::conjugate(pose.orientation) * pose.spin;
        energy += floating->mass * (dot(pose.velocity, pose.velocity) / 2 + 10 * pose.center.z) +
                  dot(spin, floating->inertia * spin) / 2;
    }
    return energy;
}

TEST_P(Linked, APendulumHasItsPeriodAndItsPull) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    // The second hinge holds nothing that the first does not, and they share the load.
    Simulation simulation =
        simulate(linked_scene({bob}, R"({name: read, body: a, hinge: {point: [0, -0.1, 0], axis: [0, 1, 0]}},
        {name: twin, body: a, hinge: {point: [0, 0.1, 0], axis: [0, -2, 0]}})"),
                 backend);
    const double length = 0.4 + 0.4 * 0.05 * 0.05 / 0.4;
    const Sample lowest = samples_until(simulation, 1.8540747 * std::sqrt(length / 10), 40).back();
    EXPECT_NEAR(reading(lowest, 0), 10 * (1 + 2 * 0.4 / length), 0.15);
    EXPECT_NEAR(reading(lowest, 1), 90, 0.05);
    EXPECT_NEAR(glm::length(simulation.poses()[1].center), 0.4, 1e-5);
}

// Each bears a third of the weight, and the outer two hold its moment between them.
TEST_P(Linked, ADoorsHingesShareItsWeight) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    const std::vector<std::string> hinges{
        "links=[{name: top, body: a, hinge: {point: [0, 0, 0.2], axis: [0, 0, 1]}},"
        "{name: middle, body: a, hinge: {point: [0, 0, 0], axis: [0, 0, -1]}},"
        "{name: bottom, body: a, hinge: {point: [0, 0, -0.2], axis: [0, 0, 1]}}]",
        "probes=[{name: t, link: top}, {name: m, link: middle}, {name: b, link: bottom}]"};
    Simulation simulation = simulate(dry_scene({bob}, "[0, 0, -10]", hinges), backend);
    simulation.advance_to(0.05);
    const Sample sample = simulation.sample();
    EXPECT_NEAR(reading(sample, 3), 20.0 / 3, 0.02);
    for (const std::size_t outer : {0, 6})
        EXPECT_NEAR(reading(sample, outer), std::hypot(20.0 / 3, 20 * 0.4 / 0.4), 0.05);
}

TEST_P(Linked, ParallelSlidersShareTheWeight) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(linked_scene({bob}, R"({name: first, body: a, slider: {axis: [1, 0, 0]}},
        {name: read, body: a, slider: {axis: [-2, 0, 0]}})"),
                                     backend);
    simulation.advance_to(0.05);
    EXPECT_NEAR(reading(simulation.sample(), 0), 10, 0.02);
}

// The water's noise would build up a force between the hinges and the channel's sides.
TEST_P(Linked, AGateThatIsFlushWithItsChannelKeepsItsHingesLoad) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(scene_from(R"(
spacing: 0.04
output: {probes_every: 0.02}
fluids: [box: {min: [0, 0, 0], max: [0.32, 0.4, 0.4]}]
solids:
  - {box: {min: [0, 0, 0], max: [0.8, 0.4, 0.6]}, container: true}
  - {name: gate, box: {min: [0.32, 0, 0], max: [0.4, 0.4, 0.56]}, floating: {mass: 10, friction: 0}}
links:
  - {name: a, body: gate, hinge: {point: [0.36, 0.04, 0.52], axis: [0, 1, 0]}}
  - {name: b, body: gate, hinge: {point: [0.36, 0.12, 0.52], axis: [0, 1, 0]}}
  - {name: c, body: gate, hinge: {point: [0.36, 0.36, 0.52], axis: [0, 1, 0]}}
  - {name: prop, body: gate, spring: {point: [0.36, 0.2, 0.04], anchor: [0.75, 0.2, 0.04]}, stiffness: 1e7}
probes: [{name: a, link: a}]
)"),
                                     backend);
    const double early = reading(samples_until(simulation, 0.5, 25).back(), 0);
    EXPECT_NEAR(reading(samples_until(simulation, 2, 75).back(), 0), early, 0.1 * early);
}

TEST_P(Linked, ATumblingChainKeepsItsEnergyAndHoldsTogether) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        linked_scene(
            {"name: a, box: {min: [0.05, -0.02, -0.03], max: [0.15, 0.02, 0.03]}, floating: {mass: 1}",
             "name: b, box: {min: [0.3, 0.1, -0.02], max: [0.4, 0.15, 0.02]}, floating: {mass: 3}"},
            "{name: read, body: a, ball: {point: [0, 0, 0]}}, {name: knee, body: b, to: a, hinge: {point: "
            "[0.2, 0, 0], axis: [1, 0.2, 0.1]}}"),
        backend);
    const double lowest = -10 * (0.1 + 3 * 0.37);
    double mean = 0;
    for (int look = 1; look <= 300; ++look) {
        simulation.advance_to(0.01 * look);
        mean += look > 200 ? energy_of(simulation) / 100 : 0;
    }
    EXPECT_NEAR(mean / lowest, 0, 0.01);
    const auto knee_on = [&](std::size_t solid) {
        return simulation.poses()[solid].place_of(Vec3(0.2, 0, 0) - simulation.scene().solids[solid].center);
    };
    EXPECT_LT(distance(knee_on(1), knee_on(2)), 1e-4);
}

TEST_P(Linked, ASliderStopsAtItsLimitAndItsDamperTakesTheFall) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        linked_scene({bob},
                     "{name: read, body: a, slider: {axis: [3, 0, -4], limits: [-1, 0.05]}, damping: 80}"),
        backend);
    const std::vector<Sample> samples = samples_until(simulation, 0.35, 35);
    EXPECT_NEAR(reading(samples[20], 2), 16 * 16 / 80.0, 0.01);
    EXPECT_NEAR(reading(samples.back(), 0), 20, 0.05);
    EXPECT_NEAR(reading(samples.back(), 1), 0.05, 1e-5);
}

TEST_P(Linked, ACrankDrivesASliderThroughItsDeadCentre) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        linked_scene(
            {"name: crank, sphere: {center: [0, 0.2, 0], radius: 0.05}, motion: {rotation: {axis: [0, 1, 0], "
             "degrees: 720*t}}",
             "name: rod, sphere: {center: [0.25, -0.2, 0], radius: 0.05}, floating: {mass: 0.1}", bob},
            R"({name: pin, body: rod, to: crank, hinge: {point: [0.1, 0, 0], axis: [0, 1, 0]}},
                        {name: wrist, body: rod, to: a, hinge: {point: [0.4, 0, 0], axis: [0, 1, 0]}},
                        {name: read, body: a, slider: {axis: [1, 0, 0]}})"),
        backend);
    for (const Sample& sample : samples_until(simulation, 0.3, 6)) {
        const double angle = glm::radians(720 * sample.time);
        EXPECT_NEAR(reading(sample, 1),
                    0.1 * std::cos(angle) + std::sqrt(0.09 - 0.01 * std::pow(std::sin(angle), 2)) - 0.4,
                    2e-4);
    }
}

TEST_P(Linked, ASpringOfAnyStiffnessBearsTheWeightAndLeavesTheStep) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    Simulation free = simulate(dry_scene({bob}, "[0, 0, 0]"), backend);
    const double step = free.step_limit().seconds;
    for (const double stiffness : {2e3, 2e6, 2e12}) {
        Simulation simulation =
            simulate(linked_scene({bob}, fmt::format("{{name: read, body: a, spring: {{point: [0.4, 0, 0], "
                                                     "anchor: [0.4, 0, 0.3]}}, stiffness: {}, damping: 130}}",
                                                     stiffness)),
                     backend);
        const Sample last = samples_until(simulation, 0.3, 30).back();
        EXPECT_NEAR(reading(last, 0), 20, 0.1) << stiffness;
        EXPECT_NEAR(reading(last, 1), 0.3 + 20 / stiffness, 2e-5) << stiffness;
        EXPECT_NEAR(simulation.step_limit().seconds, step, 0.01 * step);
    }
}

TEST_P(Linked, ASnapGivesNoEnergy) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    for (const char* link :
         {"spring: {point: [0.4, 0, 0], anchor: [0.3, 0, 0.2], length: 0.5, slack: true}, stiffness: 1e9",
          "line: {point: [0.4, 0, 0], anchor: [0.3, 0, 0.2], length: 0.5, mass_per_length: 0.001, "
          "axial_stiffness: 1e8, diameter: 0.001}"}) {
        Simulation simulation =
            simulate(linked_scene({bob}, fmt::format("{{name: read, body: a, {}}}", link)), backend);
        simulation.advance_to(0.2);
        EXPECT_NEAR(simulation.poses()[1].center.z, -0.2, 0.002) << "it falls freely until then";
        // A line takes a few steps to straighten.
        const double travel = 2.4 * simulation.step_limit().seconds;
        for (int look = 25; look <= 150; ++look) {
            simulation.advance_to(0.01 * look);
            ASSERT_LT(energy_of(simulation), 0.1) << link;
            ASSERT_LT(distance(simulation.poses()[1].center, Vec3(0.3, 0, 0.2)), 0.5 + 4 * travel) << link;
        }
        EXPECT_LT(distance(simulation.poses()[1].center, Vec3(0.3, 0, 0.2)), 0.501) << link;
    }
}

// The fall's energy goes into the stretch: m g (fall + x) = k x² / 2.
TEST_P(Linked, ASnapHasThePeakThatItsEnergyGives) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Scene scene =
        linked_scene({bob}, R"({name: read, body: a, line: {point: [0.4, 0, 0], anchor: [0.39, 0, 0.4],
        length: 0.5, mass_per_length: 0.001, axial_stiffness: 5e4, diameter: 0.001}})");
    // It lasts 14 ms.
    for (const int rows : {340, 120}) {
        scene.output.probes_every = 0.17 / rows;
        Simulation simulation = simulate(scene, backend);
        double peak = 0;
        for (const Sample& sample : samples_until(simulation, 0.17, rows))
            peak = std::max(peak, reading(sample, 0));
        const double right = 20 + std::sqrt(20 * 20 + 2 * 1e5 * 20 * 0.1);
        EXPECT_NEAR(peak, right, 0.04 * right) << rows;
    }
}

// It lifts the length s off the bed: T = w (h + a), s² = h² + 2 a h, and it spans a asinh(s / a) meanwhile.
TEST_P(Linked, AChainOnTheBedHangsInItsCatenary) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const double lifted = std::sqrt(0.09 + 2 * 0.4 * 0.3);
    const double length = 1 - 0.4 * std::asinh(lifted / 0.4) + lifted;
    Simulation simulation = simulate(
        linked_scene(
            {"box: {min: [-0.9, -0.3, -0.4], max: [0.9, 0.3, -0.3]}",
             "name: a, sphere: {center: [0.4, 0, 0], radius: 0.05}, floating: {mass: 2, locked: [x, y, z]}"},
            fmt::format(
                "{{name: read, body: a, line: {{point: [0.4, 0, 0], anchor: [-0.6, 0, -0.3], length: {}, "
                "mass_per_length: 0.1, axial_stiffness: 1e6, diameter: 0.1}}}}",
                length)),
        backend);
    EXPECT_NEAR(reading(simulation.sample(), 0), 0.7, 0.007);
    EXPECT_NEAR(reading(samples_until(simulation, 0.5, 50).back(), 0), 0.7, 0.007);
}

TEST_P(Linked, ACurrentDragsATautLine) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    const Scene scene = scene_from(R"(
        dimensions: 2
        spacing: 0.05
        gravity: [0, 0]
        domain: {min: [0, 0], max: [0.5, 1], periodic: [x, y]}
        fluids: [{box: {min: [0, 0], max: [0.5, 1]}, velocity: [0.5, 0]}]
        solids: [{name: a, sphere: {center: [0.25, 0.97], radius: 0.01}, wall: free_slip, floating: {mass: 2, locked: [x, y, angle]}}]
        links: [{name: read, body: a, line: {point: [0.25, 0.7], anchor: [0.25, 0.2], length: 0.495, mass_per_length: 0.1,
                                             axial_stiffness: 1000, diameter: 0.01}}])");
    Simulation simulation = simulate(scene, backend);
    simulation.advance_to(3);
    double sag = 0;
    for (const Vec3& node : simulation.line_nodes()) sag = std::max(sag, node.x - 0.25);
    // That of a string under an even load, whose stretch gives its tension.
    const double tension = 1000 * ((0.5 + 8 * sag * sag / (3 * 0.5)) / 0.495 - 1);
    EXPECT_NEAR(sag / (0.5 * 1000 * 1.6 * 0.01 * 0.25 * 0.5 * 0.5 / (8 * tension)), 1, 0.05);
}

TEST_P(Linked, WheelsRollOnTheFloorAndNotOnTheirChassis) {
    SPUME_OPEN_FAST_TARGET_OR_SKIP(backend);
    Simulation simulation = simulate(
        linked_scene(
            {"box: {min: [-0.9, -0.3, -0.2], max: [0.9, 0.3, -0.1]}",
             "name: cart, box: {min: [-0.2, -0.1, -0.03], max: [0.2, 0.1, 0.03]}, floating: {mass: 2}",
             "name: a, cylinder: {start: [0.2, -0.1, 0], end: [0.2, 0.1, 0], radius: 0.1}, floating: {mass: "
             "1}",
             "name: b, cylinder: {start: [-0.2, -0.1, 0], end: [-0.2, 0.1, 0], radius: 0.1}, floating: "
             "{mass: 1}"},
            R"({name: read, body: a, to: cart, hinge: {point: [0.2, 0, 0], axis: [0, 1, 0]}},
                        {name: rear, body: b, to: cart, hinge: {point: [-0.2, 0, 0], axis: [0, 1, 0]}})",
            "[2, 0, -10]"),
        backend);
    const Sample last = samples_until(simulation, 0.7, 1).back();
    const double way = 0.5 * 2 * 4 / 5 * 0.7 * 0.7;
    EXPECT_LT(distance(simulation.poses()[2].center, Vec3(way, 0, 0)), 0.004);
    EXPECT_NEAR(reading(last, 1), glm::degrees(way / 0.1), 3);
}

SPUME_ON_ALL_TARGETS(Linked);

TEST(Links, ImpossibleOnesAreRefusedWithTheRemedy) {
    const auto message = [](const std::string& links) {
        return message_of(ExitCode::bad_input, [&] {
            linked_scene(
                {bob, "name: post, sphere: {center: [0, 0, 0], radius: 0.05}",
                 "name: ram, sphere: {center: [-0.3, 0, 0], radius: 0.05}, motion: {translation: [0, t, 0]}"},
                links);
        });
    };
    const std::string hinge = "{name: read, body: a, hinge: {point: [0, 0, 0], axis: [0, 1, 0]}}, ";
    for (const auto& [links, remedy] : std::vector<std::pair<std::string, const char*>>{
             {"{name: read, body: b, ball: {point: [0, 0, 0]}}", "links.0.body"},
             {"{name: read, body: post, ball: {point: [0, 0, 0]}}", "give it `floating`"},
             {"{name: read, body: post, to: a, ball: {point: [0, 0, 0]}}", "swap"},
             {"{name: read, body: a, to: a, ball: {point: [0, 0, 0]}}", "both ends"},
             {"{name: read, body: a, slider: {axis: [0, 0, 0]}}", "give a direction"},
             {"{name: read, body: a, slider: {axis: [1, 0, 0], limits: [1, 2]}}", "either side of 0"},
             {"{name: read, body: a, spring: {point: [0, 0, 0], anchor: [1, 0, 0]}}",
              "give the link a stiffness"},
             {hinge + "{name: b, body: a, hinge: {point: [0.1, 0, 0], axis: [0, 1, 0]}}", "on one axis"},
             {hinge + "{name: b, body: a, to: ram, ball: {point: [0, 0, 0]}}", "contradicts a motion"}})
        EXPECT_PRED_FORMAT2(IsSubstring, remedy, message(links));
}

}  // namespace
}  // namespace spume::testing
