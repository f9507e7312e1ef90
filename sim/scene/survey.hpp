// The extents, speeds and temperatures to be expected in a scene.
#pragma once

#include <optional>

#include "sim/scene/scene.hpp"

namespace spume {

// The largest speed on a coarse grid over the fluid's bounds, in m/s; none if it is nowhere finite.
std::optional<double> initial_speed(const Fluid& fluid, int dimensions);
// The same on a grid that includes the faces of a box.
std::optional<double> top_speed_on(const VectorFormula& formula, const Box& box);
// Of the fluids at the start, and of the inlets and solids.
double initial_speed(const Scene& scene);
// The same in the frame that the scene moves with.
double relative_speed(const Scene& scene);

// Of all motions and inflows.
Unsteadiness unsteadiness(const Scene& scene);
// The shortest swing of a solid, or of gravity.
double shortest_shake(const Scene& scene);

// Of a formula's finite values, on such a grid.
Interval range_on(const std::string& formula, const Box& box);
// Of all that is given a temperature, and of fluid that is not.
Interval temperature_range(const Scene& scene);

// From one particle of a material to the next.
bool has_varying_viscosity(const Scene& scene);

bool is_closed_container(const Solid& solid);

// As drawn, and wherever its motion takes it.
Box swept_bounds(const Solid& solid, const Scene& scene);

Box starting_bounds(const Fluid& fluid, int dimensions);

// The bounds of each fluid as drawn and of each inlet, and of them all.
std::vector<Box> sources_of_fluid(const Scene& scene);
Box fluid_bounds(const Scene& scene);
// The same, without the gases.
Box liquid_bounds(const Scene& scene);

// Of all fluids, openings and solids, with walls of that thickness around the containers.
Box contents_bounds(const Scene& scene, double container_wall = 0);

// The most in the run: of all of it, and of the part along periodic axes.
double strongest_gravity(const Scene& scene);
double driving_gravity(const Scene& scene);

// Metres along gravity from the top of the fluid, or from a body above it, to the lowest point that it can
// reach.
double fall_height(const Scene& scene, const Vec3& gravity);
double fall_speed(const Scene& scene);

// Of a flow that gravity drives along a periodic axis, against the walls' friction.
double stream_width(const Scene& scene);
double terminal_speed(const Scene& scene);

// The fastest flow to expect, in that frame.
double flow_speed(const Scene& scene);

// Ten times that, which keeps the density within 1%.
double least_sound_speed(const Scene& scene);
// About ten times the fastest flow, which in the implicit scheme the sound speed does not tell.
double flow_sound_speed(const Scene& scene);
// The flow's speed, within what the sound speed allows. So an extended run, which keeps the latter, keeps it.
double admitted_speed(const Scene& scene);
// That of the fastest flow, falling off over ten spacings.
double likely_shear_rate(const Scene& scene);

// The diagonal of its bounds.
double size_of_solid(const Solid& solid, int dimensions);
// That this much work gives a floating solid, and the fluid that moves with it.
double speed_from(double work, const Solid& solid, const Scene& scene);

}  // namespace spume
