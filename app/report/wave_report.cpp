#include "app/report/wave_report.hpp"

#include <fmt/format.h>

#include <numbers>

#include "sim/analysis/waves/sea_state.hpp"
#include "sim/scene/probe_columns.hpp"
#include "sim/shapes/boxes.hpp"

namespace spume::report {
namespace {

constexpr double least_periods = 3;

struct WaveGauge {
    const Probe* probe;
    WaveRecord record;
    double still_depth;
};

// That of regular waves is from trough to crest.
std::string height_of(const SeaState& sea, const Waves& waves) {
    return fmt::format("{:.4g}", sea.significant_height / (waves.has_peak() ? 1 : std::numbers::sqrt2));
}

// Whether the same waves pass both: over a level bed, with nothing in their way.
bool see_same_waves(const WaveGauge& one, const WaveGauge& other, double wavelength, const Scene& scene) {
    Box between = bounds(std::array{one.probe->vector, other.probe->vector});
    between.min[scene.up_axis()] = -HUGE_VAL;
    between.max[scene.up_axis()] = HUGE_VAL;
    const auto stands_between = [&](const Solid& solid) {
        const Box box = bounds(solid.shape, scene.dimensions);
        // A floor or a tank lies under both.
        const Vec3 first = glm::mix(one.probe->vector, box.min, scene.up());
        const Vec3 last = glm::mix(other.probe->vector, box.min, scene.up());
        return geometry::overlap(box, between) &&
               !(geometry::contains(box, first) && geometry::contains(box, last));
    };
    return other.record.distance - one.record.distance < 1.5 * wavelength &&
           std::abs(other.still_depth / one.still_depth - 1) < 0.03 &&
           std::ranges::none_of(scene.solids, stands_between);
}

std::vector<Page::Row> separation_rows(std::span<const WaveGauge> gauges, const Waves& waves, double interval,
                                       const Scene& scene) {
    std::vector<Page::Row> rows;
    while (!gauges.empty()) {
        Flume flume(waves, glm::length(scene.gravity));
        flume.depth = gauges[0].still_depth;
        const double wavelength =
            2 * std::numbers::pi / flume.wavenumber(2 * std::numbers::pi / waves.period);
        std::vector<WaveRecord> group{gauges[0].record};
        std::string names = gauges[0].probe->name;
        while (group.size() < gauges.size() &&
               see_same_waves(gauges[0], gauges[group.size()], wavelength, scene)) {
            names += ", " + gauges[group.size()].probe->name;
            group.push_back(gauges[group.size()].record);
        }
        gauges = gauges.subspan(group.size());
        const std::optional<SeparatedWaves> both =
            separated(group, interval, flume, waves.has_peak() ? std::nullopt : std::optional(waves.period));
        if (!both) continue;
        rows.push_back({{names, height_of(both->incident, waves),
                         fmt::format("{:.4g}", both->incident.peak_period), height_of(both->reflected, waves),
                         fmt::format("{:.3f}", both->reflected.significant_height /
                                                   both->incident.significant_height)}});
    }
    return rows;
}

}  // namespace

void add_waves(Page& page, const Table& probes, const Scene& scene) {
    const auto paddle = std::ranges::find_if(scene.solids, [](const Solid& solid) {
        return solid.motion && solid.motion->waves && solid.motion->waves->height > 0;
    });
    if (paddle == scene.solids.end()) return;
    const Waves waves = paddle->motion.value_or(Motion{}).waves.value_or(Waves{});
    if (waves.spectrum != WaveSpectrum::regular && waves.spectrum != WaveSpectrum::jonswap) return;

    // By the second half of the run, the waves have had time to come back. The last row may follow a shorter
    // interval.
    const std::vector<double>& times = probes.column("time");
    const Interval window = scene.output.window.value_or(Interval{times[times.size() / 2], HUGE_VAL});
    const auto is_within = [&](double time) { return window.holds(time); };
    const auto first = static_cast<std::size_t>(std::ranges::find_if(times, is_within) - times.begin());
    const auto count =
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(std::ranges::count_if(times, is_within) - 1, 0));
    const double interval = scene.output.probes_every;
    if (static_cast<double>(count) * interval < least_periods * waves.period || 4 * interval > waves.period)
        return;
    std::vector<WaveGauge> gauges;
    const std::vector<Probe> points = single_probes(scene);
    for (const Probe& probe : points) {
        if (!probe.is_column() || probe.solid) continue;
        const std::span<const double> levels = probes.column(probe.name);
        const bool is_wet =
            probe.kind == ProbeKind::height
                ? levels[0] > 2 * scene.spacing
                : std::ranges::none_of(levels, [](double level) { return std::isnan(level); });
        if (is_wet)
            gauges.push_back(
                {&probe,
                 {glm::dot(probe.vector, glm::normalize(waves.direction)), levels.subspan(first, count)},
                 levels[0]});
    }
    if (gauges.empty()) return;
    std::ranges::stable_sort(gauges, {}, [](const WaveGauge& gauge) { return gauge.record.distance; });

    page.heading("Waves");
    page.paragraph(fmt::format("From t = {:.4g} to {:.4g} s.", times[first], times[first + count]));
    const std::string height = waves.has_peak() ? "Hm0, m" : "height, m";
    const std::string period = waves.has_peak() ? "Tp, s" : "Period, s";
    std::vector<Page::Row> rows;
    for (const WaveGauge& gauge : gauges) {
        const SeaState sea = sea_state_of(gauge.record.levels, interval);
        rows.push_back({{gauge.probe->name, height_of(sea, waves), fmt::format("{:.4g}", sea.peak_period)}});
    }
    page.table({"Gauge", "Total " + height, period}, rows);
    // An elevation does not tell the depth.
    std::erase_if(gauges, [](const WaveGauge& gauge) { return gauge.probe->kind != ProbeKind::height; });
    rows = separation_rows(gauges, waves, interval, scene);
    if (rows.empty()) {
        return page.paragraph(
            "To tell incident from reflected waves, put three `height` gauges over a level bed: the second a "
            "tenth of a wavelength from the first, and the third a quarter.");
    }
    page.table({"Gauges", "Incident " + height, period, "Reflected " + height, "Reflection"}, rows);
}

}  // namespace spume::report
