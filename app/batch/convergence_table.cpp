#include "app/batch/convergence_table.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>

namespace spume::batch {
namespace {

using Runs = std::array<const Outcome*, 3>;

// No spacing lessens the compression of the fluid, which is this at the bottom of still water.
constexpr double least_band = 0.0025;

Convergence judge(const ConvergenceRow& row, const Statistic& statistic, const Statistics& finest) {
    const auto member = statistic.member;
    std::array values = row.values;
    // A signal that swings both ways may peak on either side.
    for (double& value : values)
        value = member == &Statistics::peak ? std::copysign(value, finest.peak) : value;
    const bool is_time = member == &Statistics::min_time || member == &Statistics::max_time;
    const double scale = is_time || member == &Statistics::integral ? values[0] : finest.peak;
    Convergence found = convergence_of(row.spacings, values, std::abs(scale));
    if (found.band && finest.has_true_zero)
        found.band = std::max(*found.band, least_band * std::abs(values[0]));
    return found;
}

void add_rows(std::vector<ConvergenceRow>& rows, const std::string& scene, const Runs& runs) {
    for (const Statistics& finest : runs[0]->probes) {
        for (const Statistic& statistic : all_statistics) {
            ConvergenceRow row{scene, finest.column + '_' + statistic.name, {}, {}, {}};
            for (std::size_t run = 0; run < runs.size(); ++run) {
                const auto own = std::ranges::find(runs[run]->probes, finest.column, &Statistics::column);
                row.spacings[run] = runs[run]->spacing;
                row.values[run] = own == runs[run]->probes.end() ? NAN : (*own).*statistic.member;
            }
            if (!std::isnan(row.values[1] + row.values[2])) row.convergence = judge(row, statistic, finest);
            rows.push_back(row);
        }
    }
}

std::string cell_of(std::optional<double> value, const char* format) {
    return value && !std::isnan(*value) ? fmt::format(fmt::runtime(format), *value) : "";
}

}  // namespace

std::vector<ConvergenceRow> convergence_rows(const Plan& plan, const std::vector<Outcome>& outcomes) {
    std::map<std::string, std::map<double, const Outcome*>> by_spacing;
    for (std::size_t index = 0; const Outcome& outcome : outcomes) {
        const Case& one = plan.cases[index++];
        if (outcome.has_finished() && outcome.spacing > 0) by_spacing[one.scene][outcome.spacing] = &outcome;
    }
    std::vector<ConvergenceRow> rows;
    for (const auto& [scene, runs] : by_spacing) {
        if (runs.size() >= 3)
            add_rows(
                rows, scene,
                {runs.begin()->second, std::next(runs.begin())->second, std::next(runs.begin(), 2)->second});
    }
    return rows;
}

std::vector<Cells> convergence_table(const std::vector<ConvergenceRow>& rows) {
    std::vector<Cells> table{
        {"statistic", "verdict", "spacing", "value", "band", "order", "extrapolated", "scene"}};
    for (const auto& [scene, statistic, spacings, values, found] : rows) {
        table.push_back({statistic, std::string(verdict_names.at(found.verdict)), cell_of(spacings[0], "{}"),
                         cell_of(values[0], "{}"), cell_of(found.band, "{}"), cell_of(found.order, "{}"),
                         cell_of(found.extrapolated, "{}"), scene});
    }
    return table;
}

bool is_convergence_table(const std::filesystem::path& file) {
    std::string header;
    std::getline(std::ifstream(file), header);
    return header.starts_with("statistic,verdict,spacing,");
}

void add_convergence(report::Page& page, const std::vector<ConvergenceRow>& rows) {
    page.heading("Convergence");
    if (rows.empty())
        return page.paragraph(
            "An error band needs a probe, and three spacings that have finished, each 1.3 times the next or "
            "more.");
    page.paragraph(
        "The band is how far the finest run's value may lie from that at a spacing of zero. Where a figure "
        "has not converged, it has none: add a finer spacing. The band does not cover what the model leaves "
        "out, such as air.");
    for (auto first = rows.begin(); first != rows.end();) {
        const auto end = std::find_if(first, rows.end(),
                                      [&](const ConvergenceRow& row) { return row.scene != first->scene; });
        if (rows.front().scene != rows.back().scene) page.paragraph(first->scene);
        if (first->spacings[1] < 1.3 * first->spacings[0] || first->spacings[2] < 1.3 * first->spacings[1])
            page.paragraph(
                "These spacings are so alike that noise may pass for a trend; make each 1.3 times the next "
                "or more.",
                true);
        const auto at = [&](int run) { return fmt::format("At {:g} m", first->spacings.at(run)); };
        const Cells header{"Statistic",      at(2),          at(1),    at(0), "Error band",
                           "Observed order", "Extrapolated", "Verdict"};
        std::vector<report::Page::Row> shown;
        for (; first != end; ++first) {
            const auto& [scene, statistic, spacings, values, found] = *first;
            shown.push_back({{statistic, cell_of(values[2], "{:.4g}"), cell_of(values[1], "{:.4g}"),
                              cell_of(values[0], "{:.4g}"), cell_of(found.band, "± {:.2g}"),
                              cell_of(found.order, "{:.2f}"), cell_of(found.extrapolated, "{:.4g}"),
                              std::string(verdict_names.at(found.verdict))}});
        }
        page.table(header, shown);
    }
}

}  // namespace spume::batch
