#include "app/batch/outcome.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sim/core/error.hpp"
#include "sim/files/archive.hpp"
#include "sim/files/run_files.hpp"
#include "sim/files/table.hpp"
#include "sim/files/text_file.hpp"
#include "sim/io/summary.hpp"

namespace spume::batch {

namespace {

std::uint32_t signature_of(const Case& one) {
    return checksum(fmt::format("{}\n{}", one.scene, fmt::join(one.settings, "\n")));
}

std::vector<ProbeFigures> figures_of(const Table& table) {
    std::vector<ProbeFigures> all;
    for (const Table::Column& column : std::span(table.columns()).subspan(1)) {
        ProbeFigures figures{column.name};
        double count = 0;
        for (const double value : column.values) {
            if (!std::isfinite(value)) continue;
            if (std::abs(value) > std::abs(figures.peak)) figures.peak = value;
            figures.mean += (value - figures.mean) / ++count;
        }
        if (count > 0) all.push_back(figures);
    }
    return all;
}

std::string last_error_in(const std::string& log) {
    constexpr std::string_view mark = "\nspume: ";
    const std::size_t start = ('\n' + log).rfind(mark);
    if (start == std::string::npos) return "";
    const std::string message = log.substr(start + mark.size() - 1);
    return message.substr(0, message.find('\n'));
}

// --resume lets these two change, so a finished case would stand in the table under a value that it never
// had.
void check_varied_compute(const Plan& plan, const Case& one, const std::string& summary) {
    for (const char* name : {"backend", "precision"}) {
        const auto key = std::ranges::find(plan.keys, fmt::format("compute.{}", name));
        if (key == plan.keys.end()) continue;
        const std::string& asked = one.values.at(key - plan.keys.begin());
        const std::string used = text_in(summary, name);
        if (asked.find(used) != std::string::npos || asked.find("auto") != std::string::npos) continue;
        throw Error(
            ExitCode::bad_input,
            fmt::format("{} has changed from {} to {}; start afresh with --overwrite", *key, used, asked));
    }
}

}  // namespace

Outcome outcome_after(const Plan& plan, const Case& one, int exit_code) {
    Outcome outcome{.status = "failed"};
    if (exit_code == -SIGINT || exit_code == -SIGTERM || exit_code == -SIGHUP)
        return {.status = "interrupted"};
    if (exit_code < 0)
        return {.status = "failed", .message = fmt::format("it was killed by signal {}", -exit_code)};
    try {
        outcome.message = last_error_in(read_file(plan.file_of(one, ".log")));
        // After any other exit code, the folder may still hold an earlier run with other settings.
        const auto code = static_cast<ExitCode>(exit_code);
        if (code != ExitCode::done && code != ExitCode::diverged && code != ExitCode::interrupted)
            return outcome;
        const std::string summary = read_file(plan.folder / one.name / run_files::summary);
        check_varied_compute(plan, one, summary);
        outcome.status = text_in(summary, "status");
        outcome.computed_on = text_in(summary, "backend") + ' ' + text_in(summary, "precision");
        outcome.wall_seconds = wall_seconds_in(summary);
        outcome.probes = figures_of(Table(plan.folder / one.name / run_files::probes));
    } catch (const Error& error) {
        outcome.message = error.what();
    }
    return outcome;
}

void write_outcome(const Plan& plan, const Case& one, const Outcome& outcome) {
    nlohmann::json json{{"signature", signature_of(one)},     {"status", outcome.status},
                        {"message", outcome.message},         {"launch", outcome.launch},
                        {"computed_on", outcome.computed_on}, {"probes", nlohmann::json::array()}};
    if (outcome.wall_seconds) json["wall_seconds"] = *outcome.wall_seconds;
    for (const auto& [column, peak, mean] : outcome.probes) json["probes"].push_back({column, peak, mean});
    write_text_file(plan.file_of(one, ".json"),
                    json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

bool is_outcome(const std::filesystem::path& file) {
    const nlohmann::json json = nlohmann::json::parse(std::ifstream(file), nullptr, false);
    return json.contains("signature") && json.contains("launch");
}

Outcome read_outcome(const Plan& plan, const Case& one) {
    if (!std::filesystem::exists(plan.file_of(one, ".json"))) return {};
    try {
        const nlohmann::json json = nlohmann::json::parse(read_file(plan.file_of(one, ".json")));
        if (json.at("signature") != signature_of(one)) return {};
        Outcome outcome{.status = json.at("status"),
                        .message = json.at("message"),
                        .launch = json.at("launch"),
                        .computed_on = json.at("computed_on")};
        if (json.contains("wall_seconds")) outcome.wall_seconds = json.at("wall_seconds").get<double>();
        for (const nlohmann::json& probe : json.at("probes"))
            outcome.probes.push_back({probe.at(0), probe.at(1), probe.at(2)});
        return outcome;
    } catch (const nlohmann::json::exception&) {
        return {};
    }
}

}  // namespace spume::batch
