#include "app/batch/outcome.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "app/batch/convergence_table.hpp"
#include "app/batch/folder.hpp"
#include "app/report/page.hpp"
#include "sim/core/error.hpp"
#include "sim/core/platform/platform.hpp"
#include "sim/files/cells.hpp"
#include "sim/files/csv.hpp"
#include "sim/files/run_files.hpp"
#include "sim/files/table.hpp"
#include "sim/files/text_file.hpp"

namespace spume::batch {

namespace {

constexpr std::size_t most_overlaid = 30;

// In the order in which they first come.
Cells probe_columns_of(const std::vector<Outcome>& outcomes) {
    Cells columns;
    for (const Outcome& outcome : outcomes) {
        for (const Statistics& probe : outcome.probes) {
            if (std::ranges::count(columns, probe.column) == 0) columns.push_back(probe.column);
        }
    }
    return columns;
}

Cells header_of(const Plan& plan, const Cells& probes, std::span<const Statistic> statistics) {
    Cells cells{"case"};
    cells.insert(cells.end(), plan.keys.begin(), plan.keys.end());
    cells.insert(cells.end(), {"status", "wall_seconds", "computed_on", "scene"});
    for (const std::string& probe : probes) {
        for (const Statistic& statistic : statistics) cells.push_back(probe + '_' + statistic.name);
    }
    return cells;
}

Cells row_of(const Case& one, const Outcome& outcome, const Cells& probes,
             std::span<const Statistic> statistics, const char* number_format) {
    const auto number = [&](double value) {
        return std::isnan(value) ? "" : fmt::format(fmt::runtime(number_format), value);
    };
    Cells cells{one.name};
    cells.insert(cells.end(), one.values.begin(), one.values.end());
    cells.insert(cells.end(), {outcome.status, outcome.wall_seconds ? number(*outcome.wall_seconds) : "",
                               outcome.computed_on, one.scene});
    for (const std::string& column : probes) {
        const auto probe = std::ranges::find(outcome.probes, column, &Statistics::column);
        for (const Statistic& statistic : statistics)
            cells.push_back(probe != outcome.probes.end() ? number((*probe).*statistic.member) : "");
    }
    return cells;
}

// Numbers bypass csv_text(), which would take a minus sign for the start of a formula.
std::string csv_line(Cells cells, const Cells& more = {}) {
    cells.insert(cells.end(), more.begin(), more.end());
    for (std::string& cell : cells) {
        double number = 0;
        if (std::from_chars(cell.data(), cell.data() + cell.size(), number).ptr != cell.data() + cell.size())
            cell = csv_text(cell);
    }
    return fmt::format("{}\n", fmt::join(cells, ","));
}

std::string page_of(const Plan& plan, const std::vector<Outcome>& outcomes, const Cells& probes) {
    report::Page page(fmt::format("{} of {} cases finished",
                                  std::ranges::count_if(outcomes, &Outcome::has_finished), outcomes.size()));
    // The peak and the mean. A wider table could not be read.
    const auto shown = std::span(all_statistics).first(2);
    std::vector<report::Page::Row> rows;
    std::map<std::string, std::vector<plot::Line>> lines;
    std::size_t overlaid = 0;
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
        const Case& one = plan.cases[index];
        rows.push_back({row_of(one, outcomes[index], probes, shown, "{:.4g}")});
        if (outcomes[index].probes.empty() || overlaid == most_overlaid) continue;
        try {
            const Table table(plan.folder / one.name / run_files::probes);
            const plot::Colour colour = rows.back().colour.emplace(plot::line_colour(overlaid++));
            for (const Table::Column& column : table.columns())
                lines[column.name].push_back({one.name, table.column("time"), column.values, colour});
        } catch (const Error& error) {
            page.paragraph(error.what(), true);
        }
    }
    page.table(header_of(plan, probes, shown), rows);
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
        if (!outcomes[index].message.empty())
            page.paragraph(plan.cases[index].name + ": " + outcomes[index].message, true);
    }
    if (!probes.empty()) page.heading("Probes");
    if (overlaid == most_overlaid)
        page.paragraph(fmt::format("Of the first {} cases that have any.", most_overlaid));
    for (const std::string& probe : probes) {
        if (lines.contains(probe)) page.time_plot(probe, "SI units, or degrees", lines.at(probe));
    }
    if (plan.varies_spacing_alone()) add_convergence(page, convergence_rows(plan, outcomes));
    return page.html();
}

}  // namespace

std::vector<Outcome> write_overview(const Plan& plan) {
    FileLock lock(plan.folder / lock_name);
    lock.wait();
    std::vector<Outcome> outcomes;
    outcomes.reserve(plan.cases.size());
    for (const Case& one : plan.cases) outcomes.push_back(read_outcome(plan, one));
    const Cells probes = probe_columns_of(outcomes);
    std::string table = csv_line(header_of(plan, probes, all_statistics), {"message"});
    for (std::size_t index = 0; index < outcomes.size(); ++index)
        table += csv_line(row_of(plan.cases[index], outcomes[index], probes, all_statistics, "{}"),
                          {outcomes[index].message});
    write_text_file(plan.folder / table_name, table);
    if (plan.varies_spacing_alone()) {
        table.clear();
        for (const Cells& row : convergence_table(convergence_rows(plan, outcomes))) table += csv_line(row);
        write_text_file(plan.folder / convergence_name, table);
    }
    write_text_file(plan.folder / run_files::report, page_of(plan, outcomes, probes));
    return outcomes;
}

}  // namespace spume::batch
