#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/analysis/sample.hpp"
#include "sim/core/stopwatch.hpp"
#include "sim/files/csv.hpp"

namespace spume {

// The lines of probes.csv, without their ends.
std::string probes_header(const std::vector<std::string>& columns);
std::string probes_row(const Sample& sample);

// Writes probes.csv and totals.csv, a row of each for every sample.
class SampleTables {
  public:
    // `probe_columns` names the entries of Sample::probes. Every sample has the optional parts of `first`.
    SampleTables(const std::filesystem::path& folder, const std::vector<std::string>& probe_columns,
                 const Sample& first = {});
    // Goes on with the tables that the folder has.
    explicit SampleTables(const std::filesystem::path& folder);

    // Flushes if the last flush is a second old.
    void append(const Sample& sample);

    // The destructor flushes too, but cannot report a failure.
    void flush();

  private:
    CsvFile probes_;
    CsvFile totals_;
    Stopwatch since_flush_;
};

// A sample for each row that totals.csv has so far.
std::vector<Sample> read_sample_tables(const std::filesystem::path& folder,
                                       const std::vector<std::string>& probe_columns,
                                       bool with_effort = false);

}  // namespace spume
