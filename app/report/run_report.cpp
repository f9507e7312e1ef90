#include "app/report/run_report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/report/page.hpp"
#include "app/report/spectrum_pictures.hpp"
#include "app/report/wave_report.hpp"
#include "backends/choice.hpp"
#include "backends/cpu/cpu_backend.hpp"
#include "render/offscreen.hpp"
#include "sim/api/replay.hpp"
#include "sim/core/error.hpp"
#include "sim/core/units.hpp"
#include "sim/files/run_files.hpp"
#include "sim/files/table.hpp"
#include "sim/files/text_file.hpp"
#include "sim/io/spectrum_tables.hpp"
#include "sim/scene/probe_columns.hpp"

namespace spume::report {

namespace {

namespace fs = std::filesystem;
using plot::Line, plot::line_colour;

void add_facts(Page& page, const Scene& scene, const Summary& summary) {
    if (!summary.message.empty()) page.paragraph(summary.message, true);
    std::string particles =
        fmt::format("{} fluid at the start, {} wall, {} lost", format_count(summary.particles.fluid),
                    format_count(summary.particles.wall), format_count(summary.particles.lost));
    if (summary.throughput) {
        particles += fmt::format(", {} entered, {} left", format_count(summary.throughput->entered),
                                 format_count(summary.throughput->left));
    }
    page.table({},
               {{{"Status", std::string(name_of(summary.status))}},
                {{"Simulated", fmt::format("{:.6g} s of {} s, in {} steps", summary.simulated_seconds,
                                           scene.time.end, format_count(summary.steps))}},
                {{"Took", format_duration(summary.wall_seconds)}},
                {{"Device", fmt::format("{} {} on {}", summary.backend, summary.precision, summary.device)}},
                {{"Memory", format_bytes(static_cast<double>(summary.device_bytes))}},
                {{"Spacing", fmt::format("{} m, in {}D", scene.spacing, scene.dimensions)}},
                {{"Particles", particles}}});
}

void add_pictures(Page& page, const fs::path& folder, Simulation& simulation, RunStatus status) {
    const Scene& scene = simulation.scene();
    const bool has_frames = fs::exists(folder / run_files::frame_list);
    // A run that is told to stop may have only seconds left.
    const bool has_time = status == RunStatus::finished || (status == RunStatus::diverged && has_frames);
    if (scene.output.pictures == 0 || !has_time) return;
    page.heading("Pictures");
    try {
        render::Gpu gpu({}, card_in_use());
        render::Offscreen offscreen(gpu, scene, {840, 525}, 1);
        const auto add = [&](const Cloud& cloud) {
            offscreen.expose(cloud, scene.view);
            page.picture("image/png", render::encode_png(offscreen.picture()),
                         fmt::format("t = {:.6g} s", cloud.time));
        };
        if (!has_frames) return add(simulation.cloud({scene.view.color}));
        Replay replay(folder, {}, [](const Scene&) { return open_cpu(Precision::fp32, 0); });
        const std::size_t frames = replay.frames().size();
        const std::size_t count = std::min<std::size_t>(scene.output.pictures, frames);
        for (std::size_t picture = 1; picture <= count; ++picture)
            add(replay.cloud(picture * frames / count - 1, {scene.view.color}));
    } catch (const Error& error) {
        page.paragraph(fmt::format("They could not be drawn: {}", error.what()));
    }
}

// Plots both. The error is the RMS difference over the record's own RMS, at the samples that it spans.
void add_comparison(Page& page, const Line& simulated, const Signal& record, const std::string& unit) {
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
        if (time < times.front() || time > times.back() || std::isnan(simulated.y[row])) continue;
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
        if (probe.measured && compared != lines.end()) add_comparison(page, *compared, *probe.measured, unit);
    }
}

void add_totals(Page& page, const Table& totals, int dimensions) {
    const std::string depth = dimensions == 2 ? "/m" : "";
    const auto add = [&](const std::string& title, const std::string& unit,
                         const std::vector<std::string>& names) {
        std::vector<Line> lines;
        for (const Table::Column& column : totals.columns()) {
            if (std::ranges::count(names, column.name) > 0)
                lines.push_back(
                    {column.name, totals.column("time"), column.values, line_colour(lines.size())});
        }
        if (!lines.empty()) page.time_plot(title, unit, lines);
    };
    add("Energy", "J" + depth, {"kinetic_energy", "potential_energy"});
    add("Largest speed", "m/s", {"max_speed"});
    add("Largest error in density", "share of the rest density", {"max_density_error"});
    add("Particles", "count", {"particles", "entered", "left"});
    add("Iterations", "in a step", {"iterations", "viscous_iterations"});
}

void add_tables(Page& page, const fs::path& folder, const Scene& scene) {
    if (scene.output.probes_every == 0) return;
    const Table probes(folder / run_files::probes);
    if (probes.rows() == 0) return;
    add_waves(page, probes, scene);
    if (!scene.probes.empty()) page.heading("Probes");
    for (const Probe& probe : scene.probes) add_probe(page, probe, probes, scene);
    page.heading("Totals");
    add_totals(page, Table(folder / run_files::totals), scene.dimensions);
}

std::string report_html(const fs::path& folder, Simulation& simulation, const Summary& summary,
                        const std::vector<std::string>& warnings) {
    const Scene& scene = simulation.scene();
    Page page(scene.name);
    add_facts(page, scene, summary);
    if (!warnings.empty()) page.heading("Warnings");
    for (const std::string& warning : warnings) page.paragraph(warning, true);
    add_pictures(page, folder, simulation, summary.status);
    add_tables(page, folder, scene);
    if (!scene.spectra.empty()) page.heading("Spectra");
    for (const Spectrum& spectrum : scene.spectra) {
        const fs::path file = spectrum_file(folder, spectrum.name, run_files::picture_suffix);
        if (fs::exists(file)) page.picture("image/svg+xml", read_file(file), spectrum.name);
    }
    page.heading("Settings");
    page.listing(read_file(folder / run_files::scene));
    return page.html();
}

}  // namespace

RunGraphics run_graphics() {
    return {energy_picture, power_picture, report_html};
}

}  // namespace spume::report
