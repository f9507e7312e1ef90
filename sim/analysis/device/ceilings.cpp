#include "sim/analysis/device/ceilings.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "sim/analysis/device/trial.hpp"
#include "sim/analysis/passes.hpp"
#include "sim/core/stopwatch.hpp"

namespace spume {

namespace {

// The shortest of as many launches as fit into the patience, and of two at least.
double best_seconds(Backend& backend, const Launch& launch, double patience) {
    const auto try_twice = [&] { return std::ranges::min(backend.run_timed(std::array{launch, launch})); };
    const Stopwatch stopwatch;
    double best = try_twice();
    while (stopwatch.seconds() < patience) best = std::min(best, try_twice());
    return best;
}

constexpr double seconds_to_raise_clocks = 0.05;

double copy_bandwidth(Backend& backend) {
    constexpr std::size_t beyond_caches = std::size_t{128} << 20;
    const std::size_t element = device_size<real4>(backend.info().precision);
    const std::size_t items =
        std::min({beyond_caches, backend.free_bytes() / 4, backend.info().largest_buffer}) / element;

    const DeviceTrial trial(backend, 4 * items, 4 * items);

    // Untouched pages of zeros would all be one page, read from the cache.
    std::vector<uint> pattern(items * element / sizeof(uint));
    std::iota(pattern.begin(), pattern.end(), float_bits(1));
    backend.upload(trial.job.operands.at.first, std::as_bytes(std::span(pattern)));

    const Launch copy = trial.launch(pass::stream_copy, items);
    return static_cast<double>(2 * items * element) / best_seconds(backend, copy, seconds_to_raise_clocks);
}

double arithmetic_rate(Backend& backend) {
    constexpr uint most_items = 1U << 22;
    constexpr double seconds_to_hide_launch = 0.003;

    DeviceTrial trial(backend, 1, most_items);
    trial.memory.upload(trial.job.operands, {1.0});

    Launch chains = trial.launch(pass::chain_arithmetic, 1U << 12);
    while (chains.items < most_items && best_seconds(backend, chains, 0) < seconds_to_hide_launch) {
        chains.items *= 4;
    }
    const double seconds = best_seconds(backend, chains, seconds_to_raise_clocks);
    const double multiply_adds_per_item = trial.memory.download(trial.job.results, 1).back();
    return 2 * multiply_adds_per_item * chains.items / seconds;
}

}  // namespace

Ceilings measure_ceilings(Backend& backend) {
    return {.bytes_per_second = copy_bandwidth(backend), .flops_per_second = arithmetic_rate(backend)};
}

}  // namespace spume
