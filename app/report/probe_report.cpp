#include "app/report/probe_report.hpp"

#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "sim/scene/probe_columns.hpp"

namespace spume::report {
namespace {

using plot::Line, plot::line_colour;

// Plots both. The error is the RMS difference over the record's own RMS, at the samples that it spans.
void add_comparison(Page& page, const Line& simulated, const Signal& record, const std::string& unit,
                    Interval window) {
    const std::function<double(double)> value_at = function_of(record);
    const std::vector<double>& times = record.table->times;
    Line measured{"measured", {}, {}, plot::Colour(0)};
    for (const double time : times) {
        if (time < 0 || time > simulated.x.back()) continue;
        measured.x.push_back(time);
        measured.y.push_back(value_at(time));
    }
    double differences = 0;
    double squares = 0;
    for (std::size_t row = 0; row < simulated.x.size(); ++row) {
        const double time = simulated.x[row];
        if (time < times.front() || time > times.back() || !window.holds(time) ||
            std::isnan(simulated.y[row]))
            continue;
        differences += std::pow(simulated.y[row] - value_at(time), 2);
        squares += std::pow(value_at(time), 2);
    }
    const std::string error = squares > 0
                                  ? fmt::format("relative RMS error {:.3f}", std::sqrt(differences / squares))
                                  : "the record has nothing at these times";
    page.time_plot(fmt::format("{}: {}", simulated.name, error), unit,
                   {measured, {"simulated", simulated.x, simulated.y, line_colour(0)}});
}

void add_probe(Page& page, const Probe& probe, const Table& table, const Scene& scene) {
    const std::vector<std::string> columns = probe_columns(probe, scene.dimensions);
    // Columns with the same unit share a plot.
    for (std::size_t index = 0; index < columns.size();) {
        const std::string unit = quantity_of(probe, index, scene);
        std::vector<Line> lines;
        for (; index < columns.size() && quantity_of(probe, index, scene) == unit; ++index)
            lines.push_back({columns[index], table.column("time"), table.column(columns[index]),
                             line_colour(lines.size())});
        if (columns.size() > 1 || !probe.measured) page.time_plot(probe.name, unit, lines);
        const auto compared = std::ranges::find(lines, probe.measured_column, &Line::name);
        if (probe.measured && compared != lines.end())
            add_comparison(page, *compared, *probe.measured, unit, scene.window());
    }
}

// One plot for each of a point's columns.
void add_profiles(Page& page, const Probe& line, const Scene& scene, const Summary& summary) {
    const std::vector<Probe> points = single_probes(line);
    for (std::size_t part = 0; const std::string& title :
                               probe_columns(Probe{.name = line.name, .kind = line.kind}, scene.dimensions)) {
        std::vector<Line> lines{{"max", {}, {}, line_colour(1)},
                                {"mean", {}, {}, line_colour(0), true},
                                {"min", {}, {}, line_colour(2)}};
        for (const Probe& point : points) {
            const auto found = std::ranges::find(
                summary.statistics, probe_columns(point, scene.dimensions)[part], &Statistics::column);
            for (auto curve = lines.begin();
                 const auto member : {&Statistics::max, &Statistics::mean, &Statistics::min}) {
                curve->x.push_back(glm::distance(point.vector, line.vector));
                (curve++)->y.push_back(found == summary.statistics.end() ? NAN : (*found).*member);
            }
        }
        page.figure({.title = title,
                     .x = {"along the line", "m"},
                     .y = {quantity_of(line, part++, scene)},
                     .lines = lines});
    }
}

void add_statistics(Page& page, const Scene& scene, const Summary& summary) {
    const auto number = [](double value) { return fmt::format("{:.4g}", value); };
    std::vector<Page::Row> rows;
    for (const Probe& probe : scene.probes) {
        if (probe.to) continue;  // its plot has them
        for (std::size_t place = 0; const std::string& column : probe_columns(probe, scene.dimensions)) {
            const std::string quantity = quantity_of(probe, place++, scene);
            const auto own = std::ranges::find(summary.statistics, column, &Statistics::column);
            if (own == summary.statistics.end()) continue;
            rows.push_back(
                {{column, quantity, number(own->mean), number(own->rms), number(own->min),
                  number(own->min_time), number(own->max), number(own->max_time), number(own->integral)}});
        }
    }
    if (summary.statistics.empty()) return page.paragraph("No probe has a reading within the window.");
    page.paragraph(fmt::format("From t = {:.6g} to {:.6g} s.", summary.window.low, summary.window.high));
    if (!rows.empty())
        page.table({"Column", "Quantity", "Mean", "RMS", "Least", "at t, s", "Most", "at t, s",
                    "Integral over time"},
                   rows);
}

}  // namespace

void add_probes(Page& page, const Table& probes, const Scene& scene, const Summary& summary) {
    if (scene.probes.empty()) return;
    page.heading("Probes");
    add_statistics(page, scene, summary);
    for (const Probe& probe : scene.probes) {
        if (probe.to) add_profiles(page, probe, scene, summary);
        if (!probe.to || probe.kind != ProbeKind::velocity || probe.measured)
            add_probe(page, probe, probes, scene);
    }
}

}  // namespace spume::report
