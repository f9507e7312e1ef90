// Counts particles without making them, so that a scene can be refused before it allocates.
#include "sim/geometry/boundary_integral.h"
#include "sim/geometry/fluid_sites.hpp"
#include "sim/geometry/geometry.hpp"
#include "sim/geometry/walls.hpp"
#include "sim/scene/body_order.hpp"
#include "sim/scene/material_laws.hpp"

namespace spume {

ParticleEstimate estimate_particles(const Scene& scene) {
    const geometry::Layout layout(scene);
    ParticleEstimate estimate;
    std::vector<geometry::Body> later;
    for (auto fluid = layout.fluids.rbegin(); fluid != layout.fluids.rend(); ++fluid) {
        const geometry::FluidSites sites(*fluid, layout);
        estimate.fluid += sites.estimate(later);
        if (!fluid->basin) later.push_back(sites.body());
    }
    for (const Inlet& inlet : scene.inlets)
        estimate.emitters += std::ceil(inlet.gate.area() * scene.spacing / scene.particle_volume());
    estimate.wall = 2 * estimate.emitters / std::pow(element_size, scene.dimensions - 1);
    for (const Outlet& outlet : scene.outlets)
        estimate.emitters += lets_fluid_in(outlet, scene)
                                 ? std::ceil(outlet.gate.area() * scene.spacing / scene.particle_volume())
                                 : 0;
    const BodyOrder body_order(scene);
    for (std::size_t solid = 0; const double walls : geometry::estimate_walls(scene, layout)) {
        estimate.wall += walls;
        if (body_order.number_of(solid++) != 0) estimate.wall_of_bodies += walls;
    }
    return estimate;
}

}  // namespace spume
