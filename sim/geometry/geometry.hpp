#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/ranks.hpp"
#include "sim/geometry/frame.hpp"
#include "sim/scene/pose.hpp"
#include "sim/scene/rheology.h"
#include "sim/scene/scene.hpp"
#include "sim/shapes/barrier.h"

namespace spume {

namespace geometry {
struct Layout;
}

struct FluidParticle {
    Vec3 position{0};
    Vec3 velocity{0};
    double pressure = 0;  // Pa
    double temperature = room_temperature;
    std::uint32_t material = 0;
    std::uint32_t part = 0;  // 0, or which of several sealed bodies of fluid it is of
};

inline constexpr std::uint32_t no_emitter = ~0U;

// A small piece of a wall's surface: as drawn, wherever its solid has moved to.
struct WallElement {
    Vec3 position{0};
    Vec3 normal{0};  // into the fluid
    double area = 0;
    Vec3 slide{0};              // the velocity of the surface along itself
    double temperature = 0;     // K; 0 if it insulates
    double wetting = 0;         // the cosine of the contact angle
    double contact_radius = 0;  // on a floating body, that of the largest ball behind it
    double contact_play = 0;    // how far that can slide, on a thin part
    double rim_clearance = 0;   // on a thin wall's rim, how near another solid must come to close it
    std::uint32_t solid = 0;
    std::uint32_t emitter = no_emitter;  // whose piston it is part of
    bool has_friction = false;
    bool is_thin = false;        // so that it must hide what lies behind it
    bool is_edge = false;        // thin, and near where its wall ends or turns away
    bool spares_ground = false;  // it meets no fixed solid, since a joint holds it there
    bool is_of_inlet = false;
    bool is_grounded = false;  // an inlet's that is of no solid

    bool always_hides() const { return is_thin && rim_clearance == 0; }
};

// See emitter.h.
struct EmitterSite {
    Vec3 mouth{0};
    double pitch = 0;    // m from one of its particles to the next
    glm::dvec2 cell{0};  // its width and height
    std::size_t opening = 0;
    double temperature = room_temperature;
};

// The solids of a scene as the passes see them.
struct Barriers {
    std::vector<Barrier> pieces;  // with the index of its solid as each one's body
    std::vector<real4> vertices;  // of all polygons, two to an edge
    std::vector<TreeNode> mesh_nodes;
    std::vector<Corner> mesh_corners;
};

// A scene as particles. Every position is relative to `origin`, which keeps fp32 exact far from zero.
struct Geometry {
    Vec3 origin{0};  // the centre of the domain
    double time = 0;
    Ranks ranks{};  // each has a share of the fluid, from anywhere in it, and all the rest
    std::vector<FluidParticle> fluid;
    std::uint64_t steps = 0;         // that the fluid has taken
    std::vector<std::uint32_t> ids;  // of the fluid; without them, it is numbered from 0
    std::vector<FrameArray> arrays;  // what else it carries, if it is taken from a frame
    std::vector<WallElement> walls;
    std::vector<EmitterSite> emitters;    // of the inlets
    std::vector<EmitterSite> reservoirs;  // of the outlets that fluid can come in by
    std::vector<double> ways_to_air;      // from each inlet whose flow jumps; 0 for the others
    Barriers barriers;
    std::shared_ptr<const geometry::Layout> layout;  // the shapes that all this was made from
    std::vector<Pose> poses;                         // of each solid, in the scene's coordinates
    LinkPlaces link_places;
    bool has_free_surface = true;
    Box squeezed = no_box;     // around the sealed parts whose volume a piston or an inlet may change
    bool needs_ground = true;  // wherever the fluid comes; not if it is only gauged
    std::uint32_t parts = 1;   // how many numbers the fluid's parts take
    std::vector<std::string> warnings;

    std::uint32_t id_of(std::size_t particle) const {
        return ids.empty() ? static_cast<std::uint32_t>(particle) : ids[particle];
    }

    // These go through the fluid of all ranks.
    std::uint64_t particles() const { return ranks.sum_of(fluid.size()); }
    Box fluid_extent() const;  // of the particles' centres
    bool has_particle(const std::function<bool(const FluidParticle&)>& holds) const;
    // Of several, the one with the lowest id. None whose measure is infinite.
    std::optional<FluidParticle> least_particle(
        const std::function<double(const FluidParticle&)>& measure) const;
};

// Reals, since a mistyped spacing can ask for more particles than an integer holds.
struct ParticleEstimate {
    double fluid = 0;
    double wall = 0;            // elements
    double wall_of_bodies = 0;  // among those
    double emitters = 0;
};

// About how many particles build_geometry would make, at a cost that does not depend on the spacing.
ParticleEstimate estimate_particles(const Scene& scene);

// With no fluid and no openings.
Geometry build_solids(const Scene& scene);

// Throws Error if solids leave no fluid, or block an opening.
Geometry build_geometry(const Scene& scene, const Ranks& ranks = {});

// Of each inlet, what solids leave open, in m² (in 2D, m).
std::vector<double> open_areas(const Scene& scene, const Geometry& geometry);

// Puts a frame's particles in the place of the fluid, for a simulation that goes on from there.
void take_fluid_from(const Frame& frame, const Scene& scene, Geometry& geometry);

}  // namespace spume
