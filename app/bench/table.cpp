#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/bench/formats.hpp"
#include "app/text.hpp"
#include "sim/api/scene_options.hpp"
#include "sim/core/units.hpp"

namespace spume::bench {

namespace {

std::string percent(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

std::string milliseconds(double seconds) {
    return figure(1e3 * seconds) + " ms";
}

std::string counted(std::uint64_t count, std::string_view thing) {
    return fmt::format("{} {}{}", format_count(count), thing, count == 1 ? "" : "s");
}

std::string heading(const Comparison& comparison) {
    const Scene& scene = comparison.scene;
    const std::string title = fmt::format("{} at spacing {} m", scene.name, scene.spacing);
    if (comparison.results.empty()) return title + "\n\n";
    const Result& first = comparison.results.front();
    return fmt::format("{}: {} fluid particles and {} wall elements, the first {} s, {}\n\n", title,
                       format_count(first.fluid_particles), format_count(first.wall_elements), scene.time.end,
                       counted(comparison.repeats, "repeat"));
}

std::string summary_table(const Comparison& comparison) {
    std::vector<Cells> rows{
        {"", "wall s /", "wall s", "", "", "M particle-", "relative", "device", "bytes /", "from fp64:", ""},
        {"", "simulated s", "min", "median", "max", "steps / s", "speed", "memory", "particle", "totals",
         "probes"}};
    for (const Result& result : comparison.results) {
        const auto distance = [&](std::optional<double> value) {
            if (!value) return std::string("-");
            return &result == comparison.reference() ? "ref" : fmt::format("{:.1e}", *value);
        };
        const Spread& wall = result.wall_seconds;
        rows.push_back(
            {result.label(), figure(wall.median / comparison.scene.time.end), figure(wall.min),
             figure(wall.median), figure(wall.max), figure(result.particle_steps_per_second() / 1e6),
             figure(comparison.relative_speed(result)),
             format_bytes(static_cast<double>(result.device_bytes)), figure(result.bytes_per_particle()),
             distance(result.distance.totals), distance(result.distance.probes)});
    }
    for (const Unavailable& row : comparison.unavailable)
        rows.push_back({row.label(), "unavailable: " + row.reason});
    return aligned(rows);
}

std::string remarks(const Comparison& comparison) {
    if (comparison.results.empty()) return "";
    const Result* reference = comparison.reference();
    std::string text =
        reference == nullptr
            ? "\nNo row ran in fp64, so the results are not compared.\n"
            : fmt::format("\nFrom fp64: the largest relative RMS difference from {}.\n", reference->label());
    const auto is_brief = [](const Result& result) { return result.wall_seconds.median < 0.1; };
    if (std::ranges::any_of(comparison.results, is_brief)) {
        text += "A row that took under 0.1 s is a rough figure: time it alone, or over a longer span.\n";
    }
    return text;
}

std::string pass_table(const Result& result, double setup_seconds) {
    std::vector<Cells> rows{{"  pass", "us / step", "share", "GB/s", "of ceiling", "GFLOP/s", "of ceiling"}};
    const auto add_rate = [&](std::optional<double> rate, double ceiling) {
        rows.back().push_back(rate ? figure(*rate / 1e9) : "");
        rows.back().push_back(rate ? percent(*rate / ceiling) : "");
    };
    double microseconds = 0;
    for (const PassResult& pass : result.passes) {
        rows.push_back(
            {"  " + pass.name, fmt::format("{:.1f}", pass.microseconds_per_step), percent(pass.share)});
        add_rate(pass.bytes_per_second, result.ceilings.bytes_per_second);
        add_rate(pass.flops_per_second, result.ceilings.flops_per_second);
        microseconds += pass.microseconds_per_step;
    }
    rows.push_back({"  all passes", fmt::format("{:.1f}", microseconds), "", "", "", "", ""});
    rows.push_back({"  ceiling", "", "", figure(result.ceilings.bytes_per_second / 1e9), "",
                    figure(result.ceilings.flops_per_second / 1e9), ""});
    return fmt::format(
        "\n{}\n  {} of {:.1f} us, {}; set-up {}, upload {}, download {}\n{}", describe(result.device),
        counted(result.steps, "step"), 1e6 * result.wall_seconds.median / static_cast<double>(result.steps),
        counted(result.rebuilds, "rebuild"), milliseconds(setup_seconds), milliseconds(result.upload_seconds),
        milliseconds(result.download_seconds), aligned(rows));
}

std::string product_table(const Result& result) {
    if (result.products.empty()) return "";
    std::vector<Cells> rows{{"  sparse product", "us", "GB/s", "of ceiling"}};
    for (const auto& [name, microseconds, rate] : result.products) {
        rows.push_back({fmt::format("  {}", name), figure(microseconds), figure(rate / 1e9),
                        percent(rate / result.ceilings.bytes_per_second)});
    }
    return "\n" + aligned(rows);
}

}  // namespace

std::string comparison_tables(const Comparison& comparison) {
    std::string text = heading(comparison) + summary_table(comparison) + remarks(comparison);
    for (const Result& result : comparison.results)
        text += pass_table(result, comparison.setup_seconds) + product_table(result);
    return text;
}

std::string sweep_table(const std::vector<Comparison>& comparisons) {
    std::vector<Cells> rows{
        {"sweep", "spacing", "fluid particles", "ns / particle-step", "growth", "bytes / particle"}};
    for (const Series& series : series_of(comparisons)) {
        const double coarsest = series.by_spacing.front().second->nanoseconds_per_particle_step();
        for (const auto& [spacing, result] : series.by_spacing) {
            const double cost = result->nanoseconds_per_particle_step();
            rows.push_back({series.label, fmt::to_string(spacing), format_count(result->fluid_particles),
                            figure(cost), figure(cost / coarsest), figure(result->bytes_per_particle())});
        }
    }
    return aligned(rows);
}

}  // namespace spume::bench
