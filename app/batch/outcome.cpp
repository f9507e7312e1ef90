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
#include "sim/scene_file/load.hpp"

namespace spume::batch {

namespace {

std::uint32_t signature_of(const Case& one) {
    return checksum(fmt::format("{}\n{}", one.scene, fmt::join(one.settings, "\n")));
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
        const Scene scene = load_scene(plan.folder / one.name / run_files::scene);
        outcome.spacing = scene.spacing;
        outcome.probes = statistics_of(Table(plan.folder / one.name / run_files::probes), scene);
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
    json["spacing"] = outcome.spacing;
    for (const Statistics& probe : outcome.probes) {
        nlohmann::json& figures = json["probes"].emplace_back(nlohmann::json::array({probe.column}));
        for (const Statistic& statistic : all_statistics) figures.push_back(probe.*statistic.member);
        figures.push_back(probe.has_true_zero);
    }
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
                        .computed_on = json.at("computed_on"),
                        .spacing = json.value("spacing", 0.0)};
        if (json.contains("wall_seconds")) outcome.wall_seconds = json.at("wall_seconds").get<double>();
        for (const nlohmann::json& figures : json.at("probes")) {
            Statistics& probe = outcome.probes.emplace_back(Statistics{figures.at(0)});
            // An earlier version kept only the first two.
            for (std::size_t index = 1; const Statistic& statistic : all_statistics) {
                probe.*statistic.member = index < figures.size() ? figures[index].get<double>() : NAN;
                ++index;
            }
            probe.has_true_zero = figures.back() != false;
        }
        return outcome;
    } catch (const nlohmann::json::exception&) {
        return {};
    }
}

}  // namespace spume::batch
