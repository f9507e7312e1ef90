#include "sim/api/run_spectra.hpp"

#include <fmt/format.h>

#include "backends/cpu/cpu_backend.hpp"
#include "sim/analysis/spectra/power.hpp"
#include "sim/core/spread.hpp"
#include "sim/core/stopwatch.hpp"
#include "sim/files/run_files.hpp"
#include "sim/files/text_file.hpp"
#include "sim/io/checkpoint_files.hpp"
#include "sim/io/sample_tables.hpp"
#include "sim/scene/probe_columns.hpp"

namespace spume {

RunSpectra::RunSpectra(Simulation& simulation, std::filesystem::path folder, Observer& observer,
                       const RunGraphics& graphics)
    : simulation_(simulation),
      scene_(simulation.scene()),
      folder_(std::move(folder)),
      observer_(observer),
      graphics_(graphics) {
    for (const Spectrum& settings : scene_.spectra) {
        summaries_.push_back({settings.name});
        Record& record = records_.emplace_back();
        record.columns = columns_of(settings, scene_);
        record.series.assign(record.columns.size(), {.interval = scene_.output.probes_every});
    }
}

void RunSpectra::record(const Stop& stop) {
    const Ranks& ranks = simulation_.ranks();
    for (const std::size_t index : stop.spectra) {
        if (ranks.any(records_[index].has_failed)) continue;
        std::vector<std::string> warnings;
        const Stopwatch stopwatch;
        const std::optional<EnergySpectrum> spectrum = simulation_.field_spectrum(index, warnings);
        const double seconds = stopwatch.seconds();
        observer_.warn(warnings);
        if (spectrum && ranks.is_first()) attempt(index, [&] { write_field(index, *spectrum, seconds); });
    }
    if (stop.sample && !std::ranges::all_of(scene_.spectra, &Spectrum::is_of_field))
        note_probes(simulation_.sample());
}

std::string RunSpectra::table_name(std::size_t index) const {
    return spectrum_file("", scene_.spectra[index].name, run_files::table_suffix).generic_string();
}

void RunSpectra::save(Archive& archive) const {
    for (std::size_t index = 0; index < records_.size(); ++index) {
        if (records_[index].has_failed) archive.put_text("failed " + table_name(index), "");
        if (records_[index].seconds.empty()) continue;
        save_table(folder_, table_name(index), archive);
        archive.put_all("seconds " + table_name(index), records_[index].seconds);
    }
}

void RunSpectra::restore(const Archive& archive) {
    for (std::size_t index = 0; index < records_.size(); ++index) {
        records_[index].has_failed = archive.has("failed " + table_name(index));
        if (!archive.has(table_name(index))) continue;
        const std::filesystem::path table = file(index, run_files::table_suffix);
        restore_table(folder_, table_name(index), archive);
        Record& record = records_[index];
        for (const EnergySpectrum& spectrum : read_energy_table(table)) note_field(record, spectrum);
        record.seconds = archive.all<double>("seconds " + table_name(index));
        record.table = std::make_unique<EnergyTable>(table, Start::at_end);
    }
    if (std::ranges::all_of(scene_.spectra, &Spectrum::is_of_field)) return;
    for (const Sample& sample : read_sample_tables(folder_, probe_columns(scene_))) note_probes(sample);
}

void RunSpectra::note_probes(const Sample& sample) {
    if (!scene_.window().holds(sample.time)) return;
    for (Record& record : records_) {
        for (std::size_t part = 0; part < record.columns.size(); ++part) {
            if (record.series[part].values.empty()) record.series[part].start = sample.time;
            const std::optional<double> value = sample.probes.at(record.columns[part]);
            record.series[part].values.push_back(value.value_or(0));
            record.dry_samples += part == 0 && !value ? 1 : 0;
        }
    }
}

void RunSpectra::finish() {
    for (std::size_t index = 0; index < records_.size(); ++index)
        attempt(index,
                [&] { scene_.spectra[index].is_of_field() ? finish_field(index) : finish_probe(index); });
}

void RunSpectra::attempt(std::size_t index, const std::function<void()>& work) {
    if (records_[index].has_failed) return;
    try {
        work();
    } catch (const std::exception& error) {
        records_[index].has_failed = true;
        observer_.warn(
            fmt::format("the spectrum '{}' is incomplete: {}", scene_.spectra[index].name, error.what()));
    }
}

void RunSpectra::write_field(std::size_t index, const EnergySpectrum& spectrum, double seconds) {
    Record& record = records_[index];
    if (!record.table) record.table = std::make_unique<EnergyTable>(file(index, run_files::table_suffix));
    record.table->append(spectrum);
    record.seconds.push_back(seconds);
    note_field(record, spectrum);
}

void RunSpectra::note_field(Record& record, const EnergySpectrum& spectrum) const {
    // At the start, a fluid at rest has no energy either.
    const auto has_energy = [](const Shell& shell) { return shell.energy() != 0; };
    record.empty_spectra += spectrum.time > 0 && std::ranges::none_of(spectrum.shells, has_energy) ? 1 : 0;

    std::vector<EnergySpectrum>& shown = record.shown;
    if (shown.size() > 1 && shown.back().time - shown[shown.size() - 2].time < 0.199 * scene_.time.end)
        shown.pop_back();
    shown.push_back(spectrum);
}

void RunSpectra::finish_field(std::size_t index) {
    const Record& record = records_[index];
    if (record.shown.empty()) return;
    const Spectrum& settings = scene_.spectra[index];
    if (record.empty_spectra > 0) {
        observer_.warn(
            fmt::format("the spectrum '{}' is 0 at {} of its times after the start: its box held no fluid, "
                        "or none that moved",
                        settings.name, record.empty_spectra));
    }
    const glm::ivec3 nodes = settings.nodes();
    std::vector grid{nodes.x, nodes.y, nodes.z};
    grid.resize(scene_.dimensions);
    summaries_[index].facts = FieldSpectrumSummary{grid, record.shown.back().resolved_wavenumber(),
                                                   record.seconds.size(), spread_of(record.seconds).median};
    if (!graphics_.energy_svg) return;
    write_text_file(file(index, run_files::picture_suffix),
                    graphics_.energy_svg(scene_.name + ": " + settings.name, record.shown));
}

// On the CPU, since the samples are there, and the device may be what ended the run.
void RunSpectra::finish_probe(std::size_t index) {
    const Record& record = records_[index];
    const Spectrum& settings = scene_.spectra[index];
    const std::size_t samples = record.series.front().values.size();
    if (samples < FramingRequest::shortest_window) throw std::runtime_error("the probe has too few samples");
    if (samples < settings.framing.window) {
        observer_.warn(fmt::format("the spectrum '{}' has only {} samples, so its window is cut to that",
                                   settings.name, samples));
    }
    if (record.dry_samples > 0) {
        observer_.warn(fmt::format(
            "the spectrum '{}' has holes: its probe was dry in {} of {} samples, which count as 0",
            settings.name, record.dry_samples, samples));
    }
    const auto cpu = open_cpu(Precision::fp64, 1);
    const PowerSpectrum mean = probe_spectrum(*cpu, record.series, settings.framing, Frames::averaged);
    write_power_table(mean, file(index, run_files::table_suffix));
    summaries_[index].facts =
        ProbeSpectrumSummary{dominant_frequencies(mean), mean.framing.window, mean.framing.hop, mean.frames};

    const PowerSpectrum spectrogram = probe_spectrum(*cpu, record.series, settings.framing, Frames::kept);
    write_power_table(spectrogram, file(index, run_files::spectrogram_suffix));
    if (!graphics_.power_svg) return;
    write_text_file(file(index, run_files::picture_suffix),
                    graphics_.power_svg(
                        fmt::format("{}: {}, of the probe {}", scene_.name, settings.name, settings.probe),
                        mean, &spectrogram, scene_.output.probes_every));
}

std::filesystem::path RunSpectra::file(std::size_t index, std::string_view suffix) const {
    create_folder(folder_ / run_files::spectra);
    return spectrum_file(folder_, scene_.spectra[index].name, suffix);
}

}  // namespace spume
