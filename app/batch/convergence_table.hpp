// How far to trust each statistic of a sweep of the spacing.
#pragma once

#include "app/batch/outcome.hpp"
#include "app/report/page.hpp"
#include "sim/analysis/convergence.hpp"
#include "sim/files/cells.hpp"

namespace spume::batch {

struct ConvergenceRow {
    std::string scene;
    std::string statistic;  // as in batch.csv
    std::array<double, 3> spacings;
    std::array<double, 3> values;
    Convergence convergence;
};

// From the three finest cases of each scene that have finished.
std::vector<ConvergenceRow> convergence_rows(const Plan& plan, const std::vector<Outcome>& outcomes);

// With its header.
std::vector<Cells> convergence_table(const std::vector<ConvergenceRow>& rows);
bool is_convergence_table(const std::filesystem::path& file);

void add_convergence(report::Page& page, const std::vector<ConvergenceRow>& rows);

}  // namespace spume::batch
