// spume spectrum: the spectrum of a series in a CSV file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "app/commands.hpp"
#include "app/report/spectrum_pictures.hpp"
#include "app/spectrum/timing.hpp"
#include "sim/api/users_files.hpp"
#include "sim/core/message.hpp"
#include "sim/core/units.hpp"
#include "sim/files/text_file.hpp"
#include "sim/io/spectrum_tables.hpp"

namespace spume {

namespace {

namespace fs = std::filesystem;
using scene_file::refuse;

std::vector<BackendRequest> requests_of(SpectrumOptions options) {
    if (!options.timing && std::max(options.backends.size(), options.precisions.size()) > 1)
        refuse("--backend and --precision", "a list needs --timing; give one of each");
    using Names = std::vector<std::string>;
    if (options.backends.empty())
        options.backends = options.timing ? Names{"cuda", "vulkan", "cpu"} : Names{"auto"};
    if (options.precisions.empty())
        options.precisions = options.timing ? Names{"fp32", "fp64"} : Names{"fp64"};
    return backend_requests(options.backends, options.precisions, options.device, options.threads);
}

fs::path picture_of(const SpectrumOptions& options) {
    fs::path out = options.out;
    const bool goes_beside = options.picture.empty() && out.has_extension();
    return goes_beside ? out.replace_extension(".svg") : fs::path(options.picture);
}

bool is_free_for_picture(const fs::path& path) {
    std::error_code absent;
    return !fs::exists(path, absent) || (fs::is_regular_file(path, absent) &&
                                         (fs::is_empty(path, absent) || report::is_power_picture(path)));
}

void check_outputs(const SpectrumOptions& options) {
    for (const std::string_view extension : {".svg", ".png", ".jpg", ".pdf"}) {
        if (scene_file::equal_but_for_case(fs::path(options.out).extension().string(), extension))
            refuse(
                "--out",
                "this is for the table; give a name that ends in .csv, and name the picture with --picture");
    }
    const fs::path picture = picture_of(options);
    if (!picture.empty() && !scene_file::equal_but_for_case(picture.extension().string(), ".svg"))
        refuse("--picture", "the picture is SVG; give a name that ends in .svg");
    if (are_one_file(picture, options.out))
        refuse("--picture", "it would replace the table; give another name");
    for (const fs::path& output : {fs::path(options.out), picture}) {
        if (are_one_file(output, options.file))
            refuse(output.string(), "the result would replace the series itself; give another name");
    }
    if (options.picture.empty() && !picture.empty() && !is_free_for_picture(destination_of(picture))) {
        refuse(picture.string(),
               "the picture would replace this file, which is no spectrum of Spume's; move it, or name the "
               "picture with --picture");
    }
}

void write_results(const SpectrumOptions& options, const PowerSpectrum& power, double interval) {
    const fs::path out = options.out;
    const fs::path picture = picture_of(options);
    for (const fs::path& file : {out, picture}) {
        if (file.has_parent_path()) create_folder(file.parent_path());
    }
    if (out.empty() && !options.timing)
        write_power_table(power, [](std::string_view text) { fmt::print("{}", text); });
    if (!out.empty()) {
        write_among_users_files(out, [&](OutputFile& file) {
            write_power_table(power, [&](std::string_view text) { file.write(text); });
        });
    }
    if (picture.empty()) return;
    const auto& [real, imaginary, rate, fill_holes] = options.series;
    const std::string title = fmt::format("{}: {}{}", fs::path(options.file).filename().string(), real,
                                          imaginary.empty() ? "" : " + i " + imaginary);
    write_among_users_files(picture,
                            report::power_picture(title, power, options.stft ? &power : nullptr, interval));
}

std::string summary_of(const PowerSpectrum& power) {
    const std::vector<double> dominant = dominant_frequencies(power);
    return report::describe(power) +
           (dominant.empty() ? "; no peak"
                             : fmt::format("; dominant frequencies: {:.5g} Hz", fmt::join(dominant, ", ")));
}

}  // namespace

void spectrum_command(const SpectrumOptions& options, Console& console) {
    const std::vector<BackendRequest> requests = requests_of(options);
    check_outputs(options);
    std::vector<std::string> notes;
    const auto [series, time_source] =
        read_series(read_input(options.file), options.file, options.series, notes);
    console.warn(std::exchange(notes, {}));
    console.note(fmt::format("{} samples at {:.6g} Hz, by {}", format_count(series.values.size()),
                             1 / series.interval, time_source));

    const Frames frames = options.stft ? Frames::kept : Frames::averaged;
    const Framing framing = options.framing.for_series(series.values.size(), frames);
    if (framing.window > series.values.size()) {
        refuse(options.file,
               fmt::format("the series has {0} samples, and is shorter than the window of {1}; give "
                           "--window {0} or less",
                           series.values.size(), framing.window));
    }
    const BackendRequest request =
        options.timing ? spectrum::time_transforms(series, framing, requests, options.repeats, console)
                       : requests.front();
    if (options.timing && options.out.empty() && options.picture.empty()) return;

    const ChosenBackend chosen = open_backend(request);
    console.note(describe(chosen));
    const PowerSpectrum power = power_spectrum(*chosen.backend, series, framing, frames, notes);
    console.warn(notes);
    if (!std::ranges::all_of(power.mean, [](double density) { return std::isfinite(density); }))
        refuse(options.file, "the values are so large that their power overflows; scale them down");
    write_results(options, power, series.interval);
    if (options.out.empty()) {
        console.note(summary_of(power));
    } else {
        fmt::print("{}\n", summary_of(power));
    }
}

}  // namespace spume
