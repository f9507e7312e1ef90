// How a case ended. Each is kept in a file of its own, from which any process can put the table together.
#pragma once

#include "app/batch/cases.hpp"
#include "sim/analysis/statistics.hpp"

namespace spume::batch {

struct Outcome {
    std::string status = "pending";
    std::string message{};
    std::optional<double> wall_seconds{};
    std::vector<Statistics> probes{};  // but for those that were always dry
    std::string launch{};
    std::string computed_on{};  // "cuda fp32"
    double spacing = 0;

    bool has_finished() const { return status == "finished"; }
};

// From the exit code of the case's run, its log and its folder.
Outcome outcome_after(const Plan& plan, const Case& one, int exit_code);

void write_outcome(const Plan& plan, const Case& one, const Outcome& outcome);
// Whether write_outcome() wrote that file, for whichever case.
bool is_outcome(const std::filesystem::path& file);
// It is pending unless it was written for the same scene and settings.
Outcome read_outcome(const Plan& plan, const Case& one);

// From the outcomes that all processes have written so far, which it returns.
std::vector<Outcome> write_overview(const Plan& plan);

}  // namespace spume::batch
