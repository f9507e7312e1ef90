#pragma once

#include <filesystem>

#include "app/console.hpp"
#include "sim/api/simulation.hpp"
#include "sim/api/timetable.hpp"
#include "sim/io/spectrum_tables.hpp"
#include "sim/io/summary.hpp"

namespace spume::spectrum {

// Writes a run's spectra into its folder. What fails here is a warning, and the run goes on.
class RunSpectra {
  public:
    RunSpectra(Simulation& simulation, std::filesystem::path folder, Console& console);

    void record(const Stop& stop);
    // The probes' spectra and all pictures, however far the run has come. It needs nothing of the device.
    void finish();

    void save(Archive& archive) const;
    // Once the tables of the probes have been restored.
    void restore(const Archive& archive);

    const std::vector<SpectrumSummary>& summaries() const { return summaries_; }

  private:
    struct Record {
        bool has_failed = false;
        // Of the field.
        std::unique_ptr<EnergyTable> table;
        std::vector<EnergySpectrum> shown;  // a few, and the latest
        std::vector<double> seconds;
        std::size_t empty_spectra = 0;
        // Of a probe.
        std::vector<std::size_t> columns;
        std::vector<Series> series;
        std::size_t dry_samples = 0;
    };

    void attempt(std::size_t index, void (RunSpectra::*work)(std::size_t));
    void take_field(std::size_t index);
    void note_field(Record& record, const EnergySpectrum& spectrum) const;
    void note_probes(const Sample& sample);
    std::string table_name(std::size_t index) const;
    void finish_field(std::size_t index);
    void finish_probe(std::size_t index);
    std::filesystem::path file(std::size_t index, std::string_view suffix) const;

    Simulation& simulation_;
    const Scene& scene_;
    std::filesystem::path folder_;
    Console& console_;
    std::vector<Record> records_;
    std::vector<SpectrumSummary> summaries_;
};

}  // namespace spume::spectrum
