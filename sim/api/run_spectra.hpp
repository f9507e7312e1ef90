#pragma once

#include <filesystem>

#include "sim/api/observer.hpp"
#include "sim/api/run_graphics.hpp"
#include "sim/api/simulation.hpp"
#include "sim/api/timetable.hpp"
#include "sim/io/spectrum_tables.hpp"
#include "sim/io/summary.hpp"

namespace spume {

// Writes a run's spectra into its folder. What fails here is a warning, and the run goes on.
// Of the other ranks than the first, only record() is asked.
class RunSpectra {
  public:
    RunSpectra(Simulation& simulation, std::filesystem::path folder, Observer& observer,
               const RunGraphics& graphics);

    void record(const Stop& stop);
    // Writes the probes' spectra and all pictures, however far the run has come. It does not use the device.
    void finish();

    void save(Archive& archive) const;
    // Call it after probes.csv has been restored.
    void restore(const Archive& archive);

    const std::vector<SpectrumSummary>& summaries() const { return summaries_; }

  private:
    struct Record {
        bool has_failed = false;
        // Of the field.
        std::unique_ptr<EnergyTable> table;
        std::vector<EnergySpectrum> shown;  // in the picture: a fifth of the run apart, and the latest
        std::vector<double> seconds;
        std::size_t empty_spectra = 0;
        // Of a probe.
        std::vector<std::size_t> columns;
        std::vector<Series> series;
        std::size_t dry_samples = 0;
    };

    void attempt(std::size_t index, const std::function<void()>& work);
    void write_field(std::size_t index, const EnergySpectrum& spectrum, double seconds);
    void note_field(Record& record, const EnergySpectrum& spectrum) const;
    void note_probes(const Sample& sample);
    std::string table_name(std::size_t index) const;
    void finish_field(std::size_t index);
    void finish_probe(std::size_t index);
    std::filesystem::path file(std::size_t index, std::string_view suffix) const;

    Simulation& simulation_;
    const Scene& scene_;
    std::filesystem::path folder_;
    Observer& observer_;
    const RunGraphics& graphics_;
    std::vector<Record> records_;
    std::vector<SpectrumSummary> summaries_;
};

}  // namespace spume
