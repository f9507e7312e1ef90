#include "sim/api/set_up.hpp"

#include <fmt/format.h>

#include "sim/core/platform/platform.hpp"

namespace spume {
namespace {

// Each rank works out the steps and the bodies for itself, so all must round alike.
void check_devices_are_alike(const DeviceInfo& device, const Ranks& ranks) {
    const std::string model =
        device.backend == BackendKind::cpu ? device.driver.substr(0, device.driver.find(',')) : device.name;
    const std::string own =
        fmt::format("{} {} ({})", name_of(device.backend), name_of(device.precision), model);
    for (const std::string& other : ranks.gathered_texts(own)) {
        if (other == own) continue;
        throw Error(
            ExitCode::unavailable,
            fmt::format("the ranks have unlike devices, {} and {}; take nodes of one kind, or name the "
                        "--backend and, for unlike processors, set SPUME_CPU_ISA",
                        own, other));
    }
}

ChosenBackend opened(BackendRequest request, const Ranks& ranks, Observer& observer) {
    const std::vector<std::string> hosts = ranks.gathered_texts(host_name());
    request.turn = static_cast<int>(std::count(hosts.begin(), hosts.begin() + ranks.own(), host_name()));
    ChosenBackend chosen = open_backend(request);
    check_devices_are_alike(chosen.backend->info(), ranks);
    observer.note(ranks.are_many() ? fmt::format("{} ranks, with {}", ranks.count(), describe(chosen))
                                   : describe(chosen));
    return chosen;
}

double ranks_with(const std::string& own, const Ranks& ranks) {
    return static_cast<double>(std::ranges::count(ranks.gathered_texts(own), own));
}

}  // namespace

Geometry geometry_for(const SceneOptions& options, const Scene& scene, const Backend& backend,
                      Observer& observer, const Ranks& ranks) {
    options.check_fits(scene, backend,
                       {1.0 * ranks.count(), ranks_with(host_name(), ranks),
                        ranks_with(host_name() + card_in_use(), ranks)});
    ranks.wait_for_all();  // or one would take of what another has yet to find free
    Geometry geometry = build_geometry(scene, ranks);
    observer.warn(geometry.warnings);
    return geometry;
}

SetUp::SetUp(const SceneOptions& options, const Scene& scene, Observer& observer, const Ranks& ranks)
    : chosen(opened(options.request(scene), ranks, observer)),
      simulation(scene, geometry_for(options, scene, *chosen.backend, observer, ranks), *chosen.backend) {
    observer.warn(simulation.warnings());
}

}  // namespace spume
