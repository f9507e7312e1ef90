// What timing mode finds, as the table, the files and the chart take it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backends/choice.hpp"
#include "sim/analysis/device/ceilings.hpp"
#include "sim/analysis/sample.hpp"
#include "sim/core/spread.hpp"
#include "sim/scene/scene.hpp"

namespace spume::bench {

struct PassResult {
    std::string name;
    double microseconds_per_step = 0;
    double share = 0;  // of all passes' time
    // None where the pass's work is not counted.
    std::optional<double> bytes_per_second;
    std::optional<double> flops_per_second;
};

// One of the ways to make the implicit scheme's sparse product.
struct ProductResult {
    std::string_view name;
    double microseconds = 0;
    double bytes_per_second = 0;
};

// Relative differences from the reference: see distance_between().
struct Distance {
    std::optional<double> totals;
    std::optional<double> probes;
};

// One scene on one backend, in one precision.
struct Result {
    DeviceInfo device;
    Ceilings ceilings;
    std::uint64_t fluid_particles = 0;
    std::uint64_t wall_elements = 0;
    std::uint64_t steps = 0;
    std::uint64_t rebuilds = 0;
    std::uint64_t device_bytes = 0;
    Spread wall_seconds;
    double upload_seconds = 0;
    double download_seconds = 0;
    std::vector<PassResult> passes;
    std::vector<ProductResult> products;  // where there is a choice
    std::vector<Sample> samples;
    Distance distance;

    std::string label() const;  // "vulkan fp32 (software)"
    double particle_steps_per_second() const;
    double nanoseconds_per_particle_step() const { return 1e9 / particle_steps_per_second(); }
    double bytes_per_particle() const;
};

struct Unavailable {
    BackendRequest request;
    std::string reason;
    bool diverged = false;

    std::string label() const;
};

// Every row at one spacing.
struct Comparison {
    Scene scene;  // its time.end is the span that was timed
    int repeats = 0;
    double setup_seconds = 0;
    std::vector<Result> results;
    std::vector<Unavailable> unavailable;

    // The first result in fp64, if there is one.
    const Result* reference() const;
    // 1 for the fastest.
    double relative_speed(const Result& result) const;
};

// For each column, the root mean square over time of the difference, divided by that of the reference; then
// the largest among the totals, and among the probes. The two are kept apart since a chaotic flow soon moves
// its probes, and leaves its totals close.
Distance distance_between(const Result& result, const Result& reference, const Scene& scene);

// One backend and precision through a sweep, from coarse to fine.
struct Series {
    std::string label;
    std::vector<std::pair<double, const Result*>> by_spacing;
};

std::vector<Series> series_of(const std::vector<Comparison>& comparisons);

}  // namespace spume::bench
