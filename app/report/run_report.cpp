#include "app/report/run_report.hpp"

#include <fmt/format.h>

#include "app/report/page.hpp"
#include "app/report/probe_report.hpp"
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
                {{"Device", fmt::format("{} {} on {}{}", summary.backend, summary.precision, summary.device,
                                        summary.ranks > 1 ? fmt::format(", {} ranks", summary.ranks) : "")}},
                {{"Memory", format_bytes(static_cast<double>(summary.device_bytes))}},
                {{"Spacing", fmt::format("{} m, in {}D", scene.spacing, scene.dimensions)}},
                {{"Particles", particles}}});
}

void add_pictures(Page& page, const fs::path& folder, Simulation& simulation, RunStatus status) {
    const Scene& scene = simulation.scene();
    const bool is_framed = has_frames(folder);
    // A run that is told to stop may have only seconds left.
    const bool has_time = status == RunStatus::finished || (status == RunStatus::diverged && is_framed);
    if (scene.output.pictures == 0 || !has_time) return;
    page.heading("Pictures");
    // One rank would have to hold all the particles.
    constexpr std::uint64_t most_for_ranks = 500'000;
    if (simulation.ranks().are_many() && (!is_framed || simulation.particles() > most_for_ranks))
        return page.paragraph(is_framed ? "`spume render` draws them from this folder."
                                        : "A run on several ranks needs frames for them.");
    try {
        render::Gpu gpu({}, card_in_use());
        render::Offscreen offscreen(gpu, scene, {840, 525}, 1);
        const auto add = [&](const Cloud& cloud, const ViewSettings& view) {
            offscreen.expose(cloud, view);
            page.picture("image/png", render::encode_png(offscreen.picture()),
                         fmt::format("t = {:.6g} s", cloud.time));
        };
        if (!is_framed) return add(simulation.cloud(request_for(scene.view)), scene.view);
        Replay replay(folder, {}, [](const Scene&) { return open_cpu(Precision::fp32, 0); });
        const std::size_t frames = replay.frames().size();
        const std::size_t count = std::min<std::size_t>(scene.output.pictures, frames);
        for (std::size_t picture = 1; picture <= count; ++picture)
            add(replay.cloud(picture * frames / count - 1, request_for(scene.view)), scene.view);
        if (!scene.has_probe(ProbeKind::max_pressure) || !scene.output.wall_loads) return;
        const ViewSettings peaks{
            .style = Style::hidden, .solids = SolidColour::max_pressure, .camera = scene.view.camera};
        add(replay.cloud(frames - 1, request_for(peaks)), peaks);
    } catch (const Error& error) {
        page.paragraph(fmt::format("They could not be drawn: {}", error.what()));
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

void add_tables(Page& page, const fs::path& folder, const Scene& scene, const Summary& summary) {
    if (scene.output.probes_every == 0) return;
    const Table probes(folder / run_files::probes);
    if (probes.rows() == 0) return;
    add_waves(page, probes, scene);
    page.mark_window(scene.output.window);
    add_probes(page, probes, scene, summary);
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
    add_tables(page, folder, scene, summary);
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
