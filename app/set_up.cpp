#include "app/set_up.hpp"

namespace spume {
namespace {

Geometry geometry_for(const ChosenBackend& chosen, const SceneOptions& options, const Scene& scene,
                      Console& console) {
    console.note(describe(chosen));
    options.check_fits(scene, *chosen.backend);
    Geometry geometry = build_geometry(scene);
    console.warn(geometry.warnings);
    return geometry;
}

}  // namespace

SetUp::SetUp(const SceneOptions& options, const Scene& scene, Console& console)
    : chosen(open_backend(options.request(scene))),
      simulation(scene, geometry_for(chosen, options, scene, console), *chosen.backend) {
    console.warn(simulation.warnings());
}

}  // namespace spume
