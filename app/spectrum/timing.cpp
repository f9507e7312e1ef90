#include "app/spectrum/timing.hpp"

#include <fmt/format.h>

#include "app/bench/results.hpp"
#include "app/text.hpp"
#include "sim/analysis/spectra/short_time.hpp"
#include "sim/api/scene_options.hpp"
#include "sim/core/error.hpp"
#include "sim/core/units.hpp"

namespace spume::spectrum {

namespace {

Cells time_on(Backend& backend, const Series& series, const Framing& framing, int repeats, Console& console) {
    if (!backend.info().has_timer) throw Error(ExitCode::unavailable, "the device has no timer");
    std::vector<std::string> warnings;
    ShortTimeTransform transform(backend, series, framing, warnings);
    console.warn(warnings);
    // The warm-up compiles pipelines and raises the clocks.
    const Stopwatch warm_up;
    do {
        transform.upload();
        transform.time_transform();
    } while (warm_up.seconds() < 0.1);

    std::vector<double> uploads;
    std::vector<double> transforms;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const Stopwatch stopwatch;
        transform.upload();
        uploads.push_back(stopwatch.seconds());
        transforms.push_back(transform.time_transform());
    }
    Cells cells{bench::Result{.device = backend.info()}.label()};
    for (const auto& [min, median, max] : {spread_of(uploads), spread_of(transforms)}) {
        for (const double seconds : {min, median, max}) cells.push_back(figure(1e3 * seconds));
    }
    return cells;
}

}  // namespace

BackendRequest time_transforms(const Series& series, const Framing& framing,
                               const std::vector<BackendRequest>& requests, int repeats, Console& console) {
    std::vector<Cells> rows{{"", "upload, ms", "", "", "transform, ms", "", ""},
                            {"", "min", "median", "max", "min", "median", "max"}};
    std::optional<BackendRequest> first;
    for (const BackendRequest& request : requests) {
        try {
            const ChosenBackend chosen = open_backend(request);
            console.note(describe(chosen));
            rows.push_back(time_on(*chosen.backend, series, framing, repeats, console));
            first = first.value_or(request);
        } catch (const Error& error) {
            if (error.code() == ExitCode::bad_input) throw;
            rows.push_back(
                {bench::Unavailable{request}.label(), std::string("unavailable: ") + error.what()});
        }
    }
    fmt::print("{} {} samples, window {}, hop {}: {} frames; {} repeats after a warm-up\n\n{}",
               format_count(series.values.size()), series.is_complex() ? "complex" : "real", framing.window,
               framing.hop, framing.frames_in(series.values.size()), repeats, aligned(rows));
    if (!first) throw Error(ExitCode::unavailable, "no backend could run; the table gives the reasons");
    return *first;
}

}  // namespace spume::spectrum
