// Spectra as CSV.
#pragma once

#include <filesystem>
#include <functional>

#include "sim/analysis/spectra/energy_spectrum.hpp"
#include "sim/analysis/spectra/power.hpp"
#include "sim/files/csv.hpp"

namespace spume {

// In a run's folder.
std::filesystem::path spectrum_file(const std::filesystem::path& folder, const std::string& name,
                                    std::string_view suffix);

// The spectrogram if the frames were kept, and else the mean. The text comes in pieces.
void write_power_table(const PowerSpectrum& spectrum, const std::function<void(std::string_view)>& write);
void write_power_table(const PowerSpectrum& spectrum, const std::filesystem::path& file);

// It grows by whole spectra.
class EnergyTable {
  public:
    explicit EnergyTable(const std::filesystem::path& file, Start start = Start::afresh);
    void append(const EnergySpectrum& spectrum);

  private:
    CsvFile file_;
};

std::vector<EnergySpectrum> read_energy_table(const std::filesystem::path& file);

}  // namespace spume
