#include "sim/io/sample_tables.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iterator>
#include <map>

#include "sim/files/run_files.hpp"
#include "sim/files/table.hpp"

namespace spume {

std::string probes_header(const std::vector<std::string>& columns) {
    std::string row = "time";
    for (const std::string& column : columns) row += ',' + csv_text(column);
    return row;
}

// fmt's "{}" is the shortest text that reads back exactly, whatever the locale.
std::string probes_row(const Sample& sample) {
    std::string row = fmt::format("{}", sample.time);
    for (const std::optional<double>& value : sample.probes) {
        row += ',';
        if (value) fmt::format_to(std::back_inserter(row), "{}", *value);
    }
    return row;
}

namespace {

constexpr std::string_view totals_header =
    "time,particles,mass,kinetic_energy,potential_energy,max_speed,max_density_error";

std::string totals_row(const Sample& sample) {
    const Totals& totals = sample.totals;
    std::string row =
        fmt::format("{},{},{},{},{},{},{}", sample.time, totals.particles, totals.mass, totals.kinetic_energy,
                    totals.potential_energy, totals.max_speed, totals.max_density_error);
    if (sample.effort) row += fmt::format(",{},{}", sample.effort->iterations, sample.effort->residual);
    if (sample.viscous_iterations) row += fmt::format(",{}", *sample.viscous_iterations);
    if (sample.throughput) row += fmt::format(",{},{}", sample.throughput->entered, sample.throughput->left);
    return row;
}

// By time, since a user may have cut rows out, or had a spreadsheet round them.
void add_probes(std::vector<Sample>& samples, const Table& probes, const std::vector<std::string>& names) {
    const std::vector<double>& times = probes.column("time");
    std::map<double, std::size_t> rows;
    for (std::size_t row = 0; row < times.size(); ++row) {
        if (!std::isnan(times[row])) rows.emplace(times[row], row);
    }
    for (const std::string& name : names) {
        const std::vector<double>& values = probes.column(name);
        for (Sample& sample : samples) {
            const auto row = rows.lower_bound(sample.time * (1 - 1e-8));
            const bool is_known = row != rows.end() && row->first <= sample.time * (1 + 1e-8) &&
                                  !std::isnan(values[row->second]);
            sample.probes.push_back(is_known ? std::optional(values[row->second]) : std::nullopt);
        }
    }
}

}  // namespace

SampleTables::SampleTables(const std::filesystem::path& folder, const std::vector<std::string>& probe_columns,
                           const Sample& first)
    : probes_(folder / run_files::probes), totals_(folder / run_files::totals) {
    probes_.add_row(probes_header(probe_columns));
    totals_.add_row(fmt::format("{}{}{}{}", totals_header, first.effort ? ",iterations,residual" : "",
                                first.viscous_iterations ? ",viscous_iterations" : "",
                                first.throughput ? ",entered,left" : ""));
    flush();
}

SampleTables::SampleTables(const std::filesystem::path& folder)
    : probes_(folder / run_files::probes, Start::at_end),
      totals_(folder / run_files::totals, Start::at_end) {}

void SampleTables::append(const Sample& sample) {
    probes_.add_row(probes_row(sample));
    totals_.add_row(totals_row(sample));
    if (since_flush_.seconds() >= 1) flush();
}

void SampleTables::flush() {
    probes_.flush();
    totals_.flush();
    since_flush_ = {};
}

std::vector<Sample> read_sample_tables(const std::filesystem::path& folder,
                                       const std::vector<std::string>& probe_columns, bool with_effort) {
    const Table probes(folder / run_files::probes);
    const Table totals(folder / run_files::totals);
    std::vector<Sample> samples(totals.rows());
    const auto read = [&](const std::vector<double>& column, auto store) {
        for (std::size_t row = 0; row < samples.size(); ++row) store(samples[row], column[row]);
    };
    read(totals.column("time"), [](Sample& sample, double value) { sample.time = value; });
    read(totals.column("particles"),
         [](Sample& sample, double value) { sample.totals.particles = std::llround(value); });
    const auto read_total = [&](const char* name, double Totals::* member) {
        read(totals.column(name), [member](Sample& sample, double value) { sample.totals.*member = value; });
    };
    read_total("mass", &Totals::mass);
    read_total("kinetic_energy", &Totals::kinetic_energy);
    read_total("potential_energy", &Totals::potential_energy);
    read_total("max_speed", &Totals::max_speed);
    read_total("max_density_error", &Totals::max_density_error);
    for (std::size_t row = 0; with_effort && row < samples.size(); ++row)
        samples[row].effort = {totals.column("iterations")[row], totals.column("residual")[row]};
    add_probes(samples, probes, probe_columns);
    return samples;
}

}  // namespace spume
