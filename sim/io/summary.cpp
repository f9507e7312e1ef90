#include "sim/io/summary.hpp"

#include <nlohmann/json.hpp>

namespace spume {

std::string summary_json(const Summary& summary) {
    using Json = nlohmann::ordered_json;
    const auto& [fluid, wall, lost] = summary.particles;
    Json json{
        {"status", name_of(summary.status)},
        {"version", summary.version},
        {"backend", summary.backend},
        {"device", summary.device},
        {"precision", summary.precision},
        {"particles", {{"fluid", fluid}, {"wall", wall}, {"lost", lost}}},
        {"steps", summary.steps},
        {"simulated_seconds", summary.simulated_seconds},
        {"wall_seconds", summary.wall_seconds},
        {"setup_seconds", summary.setup_seconds},
        {"device_bytes", summary.device_bytes},
    };
    if (!summary.message.empty()) json["message"] = summary.message;

    // A message may quote a path that is not UTF-8.
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string stop_message_in(const std::string& json) {
    const nlohmann::json summary = nlohmann::json::parse(json, nullptr, false);
    const auto message = summary.find("message");
    return message != summary.end() && message->is_string() ? message->get<std::string>() : "";
}

}  // namespace spume
