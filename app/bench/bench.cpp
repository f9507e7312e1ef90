// spume bench: times a scene on each backend and precision.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "app/bench/formats.hpp"
#include "app/bench/measure.hpp"
#include "app/commands.hpp"
#include "sim/api/users_files.hpp"
#include "sim/core/platform/output_file.hpp"
#include "sim/core/units.hpp"
#include "sim/scene_file/warnings.hpp"

namespace spume {

namespace bench {
namespace {

// Well short of a minute, since calibration sees only the start of a flow, which is its cheapest part.
constexpr double planned_seconds = 36;

struct Row {
    BackendRequest request;
    std::unique_ptr<Backend> backend;
};

// The rows that are still running at one spacing.
class Rows {
  public:
    Rows(const std::vector<BackendRequest>& requests, std::vector<Unavailable>& unavailable)
        : unavailable_(unavailable) {
        for (const BackendRequest& request : requests) rows_.push_back({request});
        for_each([](Row& row) { row.backend = open_backend(row.request).backend; });
    }

    bool empty() const { return rows_.empty(); }

    // A row whose work fails drops out with its reason, and the rest go on.
    template <class Work>
    void for_each(Work work) {
        std::vector<Row> remaining;
        for (Row& row : rows_) {
            try {
                work(row);
                remaining.push_back(std::move(row));
            } catch (const Error& error) {
                unavailable_.push_back({row.request, error.what(), error.code() == ExitCode::diverged});
            }
        }
        rows_ = std::move(remaining);
    }

  private:
    std::vector<Row> rows_;
    std::vector<Unavailable>& unavailable_;
};

// At once, since the next spacing may take long.
void show(const std::string& text) {
    fmt::print("{}", text);
    if (std::fflush(stdout) != 0) throw io_error("write", "the standard output");
}

void add_distances(Comparison& comparison) {
    const Result* reference = comparison.reference();
    if (reference == nullptr) return;
    for (Result& result : comparison.results)
        result.distance = distance_between(result, *reference, comparison.scene);
}

// Unless the options give the span, it takes about `wall_seconds`.
Comparison compare(const Scene& whole_scene, const BenchOptions& options, double wall_seconds,
                   Console& console) {
    const Stopwatch stopwatch;
    Comparison comparison{.scene = whole_scene, .repeats = options.repeats.value_or(default_repeats)};
    Scene& scene = comparison.scene;
    Rows rows(options.requests(), comparison.unavailable);
    const auto check_fit = [&](Row& row) { options.scene.check_fits(scene, *row.backend); };
    rows.for_each(check_fit);
    if (rows.empty()) return comparison;

    const Stopwatch setup;
    const Geometry geometry = build_geometry(scene);
    comparison.setup_seconds = setup.seconds();
    console.warn(geometry.warnings);
    // Again, now that the geometry which every run copies has taken its share of the host's memory.
    rows.for_each(check_fit);

    if (!options.span_is_given()) {
        std::vector<Pace> paces;
        rows.for_each(
            [&](Row& row) { paces.push_back(calibrate({scene, geometry, *row.backend, console})); });
        if (rows.empty()) return comparison;
        const Plan plan = plan_within(wall_seconds - stopwatch.seconds(), scene, paces, options.repeats);
        scene.time.end = plan.span;
        comparison.repeats = plan.repeats;
        console.note(fmt::format(
            "timing the first {} s at spacing {}, which takes about {}; --set time.end chooses the span",
            plan.span, scene.spacing, format_duration(plan.wall_seconds)));
    }

    rows.for_each([&](Row& row) {
        console.note(describe(row.backend->info()));
        comparison.results.push_back(measure({scene, geometry, *row.backend, console}, comparison.repeats));
    });
    add_distances(comparison);
    return comparison;
}

std::vector<Comparison> compare_each_spacing(const std::vector<Scene>& scenes, const BenchOptions& options,
                                             Console& console) {
    const Stopwatch stopwatch;
    std::vector<Comparison> comparisons;
    for (const Scene& scene : scenes) {
        console.warn(scene_warnings(scene));
        const auto spacings_left = static_cast<double>(scenes.size() - comparisons.size());
        comparisons.push_back(
            compare(scene, options, (planned_seconds - stopwatch.seconds()) / spacings_left, console));
        console.clear_progress();
        show((comparisons.size() > 1 ? "\n" : "") + comparison_tables(comparisons.back()));
    }
    return comparisons;
}

}  // namespace
}  // namespace bench

void bench_command(const BenchOptions& options, Console& console) {
    const std::vector<Scene> scenes = options.scenes();
    options.check_files();
    const std::vector<bench::Comparison> comparisons = bench::compare_each_spacing(scenes, options, console);
    const bool any_ran =
        std::ranges::any_of(comparisons, [](const auto& each) { return !each.results.empty(); });
    if (any_ran && comparisons.size() > 1) bench::show("\n" + bench::sweep_table(comparisons));

    if (!options.json.empty()) write_among_users_files(options.json, bench::json_report(comparisons));
    if (!any_ran) {
        const bool diverged =
            std::ranges::any_of(comparisons.front().unavailable, &bench::Unavailable::diverged);
        throw Error(diverged ? ExitCode::diverged : ExitCode::unavailable,
                    "no backend could run the scene; the table gives the reasons");
    }
    if (!options.csv.empty()) write_among_users_files(options.csv, bench::csv_report(comparisons));
    if (!options.svg.empty()) write_among_users_files(options.svg, bench::svg_chart(comparisons));
}

}  // namespace spume
