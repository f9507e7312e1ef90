#include <nlohmann/json.hpp>

#include "app/bench/formats.hpp"
#include "sim/api/version.hpp"

namespace spume::bench {

namespace {

using Json = nlohmann::ordered_json;

Json or_null(std::optional<double> value) {
    return value ? Json(*value) : Json();
}

Json pass_json(const PassResult& pass) {
    return {{"name", pass.name},
            {"microseconds_per_step", pass.microseconds_per_step},
            {"share", pass.share},
            {"bytes_per_second", or_null(pass.bytes_per_second)},
            {"flops_per_second", or_null(pass.flops_per_second)}};
}

Json result_json(const Result& result, const Comparison& comparison) {
    const Scene& scene = comparison.scene;
    const Spread& wall = result.wall_seconds;
    const Result* reference = comparison.reference();
    Json passes = Json::array();
    for (const PassResult& pass : result.passes) passes.push_back(pass_json(pass));
    Json products = Json::array();
    for (const auto& [name, microseconds, rate] : result.products)
        products.push_back({{"name", name}, {"microseconds", microseconds}, {"bytes_per_second", rate}});
    return {
        {"scene", scene.name},
        {"spacing", scene.spacing},
        {"backend", name_of(result.device.backend)},
        {"precision", name_of(result.device.precision)},
        {"device", result.device.name},
        {"driver", result.device.driver},
        {"software", result.device.software},
        {"version", version()},
        {"commit", commit()},
        {"fluid_particles", result.fluid_particles},
        {"wall_particles", result.wall_elements},
        {"steps", result.steps},
        {"rebuilds", result.rebuilds},
        {"simulated_seconds", scene.time.end},
        {"repeats", comparison.repeats},
        {"wall_seconds", {{"min", wall.min}, {"median", wall.median}, {"max", wall.max}}},
        {"wall_seconds_per_simulated_second", wall.median / scene.time.end},
        {"particle_steps_per_second", result.particle_steps_per_second()},
        {"relative_speed", comparison.relative_speed(result)},
        {"device_bytes", result.device_bytes},
        {"bytes_per_particle", result.bytes_per_particle()},
        {"distance",
         {{"reference", reference != nullptr ? Json(name_of(reference->device.backend)) : Json()},
          {"totals", or_null(result.distance.totals)},
          {"probes", or_null(result.distance.probes)}}},
        {"setup_seconds", comparison.setup_seconds},
        {"upload_seconds", result.upload_seconds},
        {"download_seconds", result.download_seconds},
        {"ceilings",
         {{"bytes_per_second", result.ceilings.bytes_per_second},
          {"flops_per_second", result.ceilings.flops_per_second}}},
        {"passes", passes},
        {"sparse_products", products},
    };
}

}  // namespace

std::string json_report(const std::vector<Comparison>& comparisons) {
    Json results = Json::array();
    Json unavailable = Json::array();
    for (const Comparison& comparison : comparisons) {
        for (const Result& result : comparison.results) results.push_back(result_json(result, comparison));
        for (const Unavailable& row : comparison.unavailable) {
            unavailable.push_back({{"spacing", comparison.scene.spacing},
                                   {"backend", name_of(row.request.kind)},
                                   {"precision", name_of(row.request.precision)},
                                   {"reason", row.reason}});
        }
    }
    const Json report{{"results", results}, {"unavailable", unavailable}};
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace spume::bench
