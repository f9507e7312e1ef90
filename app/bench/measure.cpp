#include "app/bench/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "sim/api/fit.hpp"
#include "sim/api/pass_work.hpp"
#include "sim/api/simulation.hpp"
#include "sim/api/timetable.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume::bench {

namespace {

// A simulation from time 0, and what it took to make and to step.
struct TimedRun {
    std::unique_ptr<Simulation> simulation;
    double upload_seconds = 0;
    double wall_seconds = 0;
    std::uint64_t rebuilds = 0;
    std::vector<Sample> samples;
};

TimedRun start(const Trial& trial) {
    Geometry geometry = trial.geometry;
    const Stopwatch stopwatch;
    auto simulation = std::make_unique<Simulation>(trial.scene, std::move(geometry), trial.backend);
    return {.simulation = std::move(simulation), .upload_seconds = stopwatch.seconds()};
}

// To the scene's end, unless it takes more seconds than its patience.
void step(TimedRun& run, Console& console, std::string_view stage,
          double patience = std::numeric_limits<double>::infinity()) {
    Simulation& simulation = *run.simulation;
    const std::uint64_t rebuilds_in_upload = simulation.rebuilds();
    const Stopwatch stopwatch;
    Timetable timetable(simulation.scene());
    std::optional<Stop> stop = timetable.next();
    while (stop && (simulation.steps() == 0 || stopwatch.seconds() < patience)) {
        if (simulation.advance_towards(stop->time)) {
            run.samples.push_back(simulation.sample());
            stop = timetable.next();
        }
        if (console.progress_is_due()) {
            console.progress(fmt::format("  {}: t = {:.3g} s", stage, simulation.time()));
        }
    }
    run.wall_seconds = stopwatch.seconds();
    run.rebuilds = simulation.rebuilds() - rebuilds_in_upload;
}

std::vector<PassResult> passes_of(const TimedRun& run) {
    Simulation& simulation = *run.simulation;
    const std::vector<PassTime> profile = simulation.submitter().take_profile();
    const auto work = pass_work(simulation, {simulation.steps(), run.rebuilds, run.samples.size()});
    double total = 0;
    for (const PassTime& time : profile) total += time.seconds;

    std::vector<PassResult> passes;
    for (const PassTime& time : profile) {
        const PassWork done = work.contains(time.pass) ? work.at(time.pass) : PassWork{};
        const auto rate = [&](double amount) {
            return amount > 0 && time.seconds > 0 ? std::optional(amount / time.seconds) : std::nullopt;
        };
        passes.push_back(
            {.name = std::string(time.pass),
             .microseconds_per_step = 1e6 * time.seconds / static_cast<double>(simulation.steps()),
             .share = time.seconds / total,
             .bytes_per_second = rate(done.bytes),
             .flops_per_second = rate(done.flops)});
    }
    return passes;
}

// The first snapshot also allocates its buffer, which a run does only once.
double download_seconds(Simulation& simulation) {
    simulation.snapshot();
    const Stopwatch stopwatch;
    simulation.snapshot();
    return stopwatch.seconds();
}

void profile(const Trial& trial, Result& result) {
    TimedRun run = start(trial);
    trial.console.warn(run.simulation->warnings());
    run.simulation->submitter().set_profiling(true);
    step(run, trial.console, "timing each pass");
    result.passes = passes_of(run);
    result.download_seconds = download_seconds(*run.simulation);
}

// Times each sparse product over the same few steps. As in a run, its time includes the launches that were
// submitted after the solve had converged.
std::vector<ProductResult> compare_products(const Trial& trial) {
    constexpr uint steps = 8;
    std::vector<ProductResult> products;
    for (const ProductKind kind :
         {ProductKind::cusparse, ProductKind::cusparse_csr, ProductKind::own, ProductKind::matrix_free}) {
        Scene scene = trial.scene;
        scene.compute.sparse_product = kind;
        if (device_bytes_needed(scene, trial.backend.info()) >
            static_cast<double>(trial.backend.free_bytes()))
            continue;  // a stored matrix doubles the memory
        Simulation simulation(scene, trial.geometry, trial.backend);
        if (kind < ProductKind::own && !simulation.matrix().delegates_product()) {
            if (kind != trial.scene.compute.sparse_product) trial.console.warn(simulation.warnings());
            continue;
        }
        simulation.submitter().set_profiling(true);
        while (simulation.steps() < steps && !simulation.advance_towards(scene.time.end, {.steps = 1})) {
        }
        const std::vector<PassTime> times = simulation.submitter().take_profile();
        const std::string_view pass = kind == ProductKind::matrix_free ? "multiply_pairs" : "multiply";
        const double seconds = std::ranges::find(times, pass, &PassTime::pass)->seconds;
        const double bytes = pass_work(simulation, {simulation.steps()}).at(pass).bytes;
        const auto made = static_cast<double>(simulation.rounds() - simulation.steps());
        products.push_back({scene_file::product_names.at(static_cast<std::size_t>(kind)),
                            1e6 * seconds / made, bytes / seconds});
    }
    return products;
}

void time_repeats(const Trial& trial, int repeats, Result& result) {
    std::vector<double> wall_seconds;
    std::vector<double> upload_seconds;
    for (int repeat = 1; repeat <= repeats; ++repeat) {
        TimedRun run = start(trial);
        step(run, trial.console, fmt::format("repeat {} of {}", repeat, repeats));
        wall_seconds.push_back(run.wall_seconds);
        upload_seconds.push_back(run.upload_seconds);
        result.steps = run.simulation->steps();
        result.rebuilds = run.rebuilds;
        result.device_bytes = run.simulation->peak_bytes();
        result.samples = std::move(run.samples);
    }
    result.wall_seconds = spread_of(wall_seconds);
    result.upload_seconds = spread_of(upload_seconds).median;
}

}  // namespace

Pace calibrate(const Trial& trial) {
    constexpr double patience = 0.3;
    TimedRun run = start(trial);
    step(run, trial.console, "calibrating", patience);
    return {run.upload_seconds, run.wall_seconds / run.simulation->time()};
}

Result measure(const Trial& trial, int repeats) {
    Result result{.device = trial.backend.info(),
                  .ceilings = measure_ceilings(trial.backend),
                  .fluid_particles = trial.geometry.fluid.size(),
                  .wall_elements = trial.geometry.walls.size()};
    // Coming first, the ceilings and the profile are the warm-up: they compile pipelines and raise clocks.
    profile(trial, result);
    time_repeats(trial, repeats, result);
    if (trial.scene.is_implicit() && result.device.has_sparse_library)
        result.products = compare_products(trial);
    return result;
}

}  // namespace spume::bench
