#include "sim/api/set_up.hpp"

namespace spume {
namespace {

ChosenBackend announced(ChosenBackend chosen, Observer& observer) {
    observer.note(describe(chosen));
    return chosen;
}

}  // namespace

Geometry geometry_for(const SceneOptions& options, const Scene& scene, const Backend& backend,
                      Observer& observer) {
    options.check_fits(scene, backend);
    Geometry geometry = build_geometry(scene);
    observer.warn(geometry.warnings);
    return geometry;
}

SetUp::SetUp(const SceneOptions& options, const Scene& scene, Observer& observer)
    : chosen(announced(open_backend(options.request(scene)), observer)),
      simulation(scene, geometry_for(options, scene, *chosen.backend, observer), *chosen.backend) {
    observer.warn(simulation.warnings());
}

}  // namespace spume
