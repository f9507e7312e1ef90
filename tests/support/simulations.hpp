// Starts simulations, and reads them in forms that tests can compare.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "sim/api/simulation.hpp"
#include "tests/support/backends.hpp"

namespace spume::testing {

// The text needs no `time.end`, since a test says how far to advance. `overrides` are as for --set.
Scene scene_from(const std::string& yaml, std::vector<std::string> overrides = {});

// Solids in the air. A scene must have some fluid: here, one particle in a cup, which is solid 0.
Scene dry_scene(const std::vector<std::string>& solids, const std::string& gravity = "[0, 0, -10]",
                const std::vector<std::string>& more = {});

Simulation simulate(const Scene& scene, Backend& backend);

// The particles that are left, in the order of their ids and in the scene's coordinates.
std::vector<FluidParticle> fluid_of(Simulation& simulation);

// Advances to `end`, and takes `count` evenly spaced samples on the way.
std::vector<Sample> samples_until(Simulation& simulation, double end, int count);

// NaN where the probe is dry, which fails any comparison.
double reading(const Sample& sample, std::size_t column);

// From now until `end`.
double mean_reading(Simulation& simulation, double end, std::size_t column);

// Calls check(simulation) for the 2D scene in each scheme.
void in_both_schemes(const std::string& yaml, Backend& backend,
                     const std::function<void(Simulation&)>& check);

}  // namespace spume::testing

#define SPUME_OPEN_ANY_TARGET_OR_SKIP(name) SPUME_OPEN_OR_SKIP(name, GetParam().backend, GetParam().precision)

// A software driver takes long to compile for fp64, so there only a few comparisons of backends always run.
#define SPUME_OPEN_TARGET_OR_SKIP(name)                                               \
    SPUME_OPEN_ANY_TARGET_OR_SKIP(name);                                              \
    if ((name).info().software && GetParam().precision == ::spume::Precision::fp64 && \
        std::getenv("SPUME_LONG_TESTS") == nullptr)                                   \
    GTEST_SKIP() << "in fp64, a software device needs SPUME_LONG_TESTS=1"

// For passes whose agreement between backends another test shows. A software driver takes seconds to compile
// them anew for each kind of scene.
#define SPUME_OPEN_FOR_COMPARED_PASSES_OR_SKIP(name)                          \
    SPUME_OPEN_TARGET_OR_SKIP(name);                                          \
    if ((name).info().software && std::getenv("SPUME_LONG_TESTS") == nullptr) \
    GTEST_SKIP() << "on a software device, this needs SPUME_LONG_TESTS=1"

// For a long flow of few particles, in which a second thread would mostly wait and keep a core from other
// tests.
#define SPUME_OPEN_FAST_TARGET_OR_SKIP(name)                                                            \
    SPUME_OPEN_OR_SKIP(name, GetParam().backend, GetParam().precision, /*threads=*/1);                  \
    if ((name).info().software) GTEST_SKIP() << "this flow is too long for a software device";          \
    if (GetParam().backend == ::spume::BackendKind::cpu &&                                              \
        GetParam().precision == ::spume::Precision::fp64 && std::getenv("SPUME_LONG_TESTS") == nullptr) \
    GTEST_SKIP() << "in fp64, this long flow needs SPUME_LONG_TESTS=1"

// For one that takes a core about ten seconds or more.
#define SPUME_OPEN_FOR_LONGEST_FLOW_OR_SKIP(name)                                                      \
    SPUME_OPEN_FAST_TARGET_OR_SKIP(name);                                                              \
    if (GetParam().backend == ::spume::BackendKind::cpu && std::getenv("SPUME_LONG_TESTS") == nullptr) \
    GTEST_SKIP() << "on the CPU, this long flow needs SPUME_LONG_TESTS=1"
