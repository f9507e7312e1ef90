#include "sim/io/spectrum_tables.hpp"

#include <fmt/format.h>

#include "sim/files/run_files.hpp"
#include "sim/files/table.hpp"

namespace spume {

std::filesystem::path spectrum_file(const std::filesystem::path& folder, const std::string& name,
                                    std::string_view suffix) {
    return folder / run_files::spectra / (name + std::string(suffix));
}

void write_power_table(const PowerSpectrum& spectrum, const std::function<void(std::string_view)>& write) {
    const auto write_rows = [&](std::string_view start, const double* power) {
        std::string text;
        for (const double frequency : spectrum.frequencies)
            fmt::format_to(std::back_inserter(text), "{}{},{}\n", start, frequency, *power++);
        write(text);
    };
    write(spectrum.times.empty() ? "frequency,power\n" : "time,frequency,power\n");
    if (spectrum.times.empty()) write_rows("", spectrum.mean.data());
    for (std::size_t frame = 0; frame < spectrum.times.size(); ++frame)
        write_rows(fmt::format("{},", spectrum.times[frame]),
                   &spectrum.by_frame[frame * spectrum.frequencies.size()]);
}

void write_power_table(const PowerSpectrum& spectrum, const std::filesystem::path& file) {
    write_atomically(file, [&](OutputFile& output) {
        write_power_table(spectrum, [&](std::string_view text) { output.write(text); });
    });
}

EnergyTable::EnergyTable(const std::filesystem::path& file, Start start) : file_(file, start) {
    if (start == Start::afresh)
        file_.add_row("time,wavenumber,energy,solenoidal,compressive,kernel_gain,resolved");
}

void EnergyTable::append(const EnergySpectrum& spectrum) {
    for (const Shell& shell : spectrum.shells) {
        file_.add_row(fmt::format("{},{},{},{},{},{:.4g},{:d}", spectrum.time, shell.wavenumber,
                                  shell.energy(), shell.solenoidal, shell.compressive, shell.kernel_gain,
                                  shell.is_resolved));
    }
    file_.flush();
}

std::vector<EnergySpectrum> read_energy_table(const std::filesystem::path& file) {
    const Table table(file);
    const auto& times = table.column("time");
    const auto& wavenumbers = table.column("wavenumber");
    const auto& solenoidal = table.column("solenoidal");
    const auto& compressive = table.column("compressive");
    const auto& gains = table.column("kernel_gain");
    const auto& resolved = table.column("resolved");
    std::vector<EnergySpectrum> spectra;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (spectra.empty() || spectra.back().time != times[row]) spectra.push_back({times[row]});
        spectra.back().shells.push_back(
            {wavenumbers[row], solenoidal[row], compressive[row], gains[row], resolved[row] == 1});
    }
    return spectra;
}

}  // namespace spume
