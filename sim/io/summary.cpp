#include "sim/io/summary.hpp"

#include <nlohmann/json.hpp>

namespace spume {

namespace {

using Json = nlohmann::ordered_json;

Json json_of(std::monostate /*none*/) {
    return Json::object();
}

Json json_of(const FieldSpectrumSummary& field) {
    return {{"grid", field.grid},
            {"resolved_wavenumber", field.resolved_wavenumber},
            {"count", field.count},
            {"median_seconds", field.median_seconds}};
}

Json json_of(const ProbeSpectrumSummary& probe) {
    return {{"dominant_frequencies", probe.dominant_frequencies},
            {"window", probe.window},
            {"hop", probe.hop},
            {"frames", probe.frames}};
}

}  // namespace

std::string summary_json(const Summary& summary) {
    const auto& [fluid, wall, lost] = summary.particles;
    Json json{
        {"status", name_of(summary.status)},
        {"version", summary.version},
        {"backend", summary.backend},
        {"device", summary.device},
        {"precision", summary.precision},
        {"ranks", summary.ranks},
        {"particles", {{"fluid", fluid}, {"wall", wall}, {"lost", lost}}},
        {"steps", summary.steps},
        {"simulated_seconds", summary.simulated_seconds},
        {"wall_seconds", summary.wall_seconds},
        {"stepping_seconds", summary.stepping_seconds},
        {"setup_seconds", summary.setup_seconds},
        {"device_bytes", summary.device_bytes},
    };
    if (const auto& [imbalance, bytes, seconds] = summary.sharing; summary.ranks > 1)
        json["sharing"] = {{"imbalance", imbalance}, {"bytes_sent", bytes}, {"seconds_waited", seconds}};
    if (summary.throughput) {
        json["particles"]["entered"] = summary.throughput->entered;
        json["particles"]["left"] = summary.throughput->left;
    }
    for (const SpectrumSummary& spectrum : summary.spectra)
        json["spectra"][spectrum.name] =
            std::visit([](const auto& facts) { return json_of(facts); }, spectrum.facts);
    if (!summary.statistics.empty()) json["window"] = {summary.window.low, summary.window.high};
    for (const Statistics& each : summary.statistics) {
        for (const auto& [name, member] : all_statistics)
            json["statistics"][each.column][name] = each.*member;
    }
    if (!summary.message.empty()) json["message"] = summary.message;

    // A message may quote a path that is not UTF-8.
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::vector<std::string> spectrum_names_in(const std::string& json) {
    const nlohmann::json summary = nlohmann::json::parse(json, nullptr, false);
    std::vector<std::string> names;
    if (const auto spectra = summary.find("spectra"); spectra != summary.end() && spectra->is_object()) {
        for (const auto& spectrum : spectra->items()) names.push_back(spectrum.key());
    }
    return names;
}

std::string text_in(const std::string& json, const char* key) {
    const nlohmann::json summary = nlohmann::json::parse(json, nullptr, false);
    const auto text = summary.find(key);
    return text != summary.end() && text->is_string() ? text->get<std::string>() : "";
}

double wall_seconds_in(const std::string& json) {
    const nlohmann::json summary = nlohmann::json::parse(json, nullptr, false);
    const auto seconds = summary.find("wall_seconds");
    return seconds != summary.end() && seconds->is_number() ? seconds->get<double>() : 0;
}

std::string stop_message_in(const std::string& json) {
    return text_in(json, "message");
}

}  // namespace spume
