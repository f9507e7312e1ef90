// The table of fields: every array that has an entry for each particle. Allocation, sorting, growth,
// checkpoints and frames all follow from it. A file that includes it defines the macros that it needs.
//
// FIELD(name, type, set, role, exists, framed)
//   type    Real, Uint, Vector, or a pack
//   set     `fluid`, or `all` for the fluid and then the walls. A pair pass can gather only the latter.
//   role    `carried` from step to step; `listed` from rebuild to rebuild; or `scratch`, which a step writes
//           before it reads it. Of the walls, checkpoints keep only the motion.
//   exists  the feature with which it is allocated. It starts at 0.
//   framed  the feature with which frames have it; of a pack, they have the first member
//
// A pack is four numbers that a neighbour loop needs together, and loads as one. Units are SI. Masses are
// relative to the density of the densest fluid, and positions to the centre of the domain.
#ifndef VECTOR_PACK
#define VECTOR_PACK(Name, a, b)
#define SCALAR_PACK(Name, a, b, c, d)
#endif
#ifndef FIELD
#define FIELD(name, Type, set, role, exists, framed)
#endif

// Compression is e = rho / rho0 - 1, and a volume is V / V0. A remainder is what rounding has kept from a
// sum. walls/no_slip.h explains the wall distance.
VECTOR_PACK(State, position, compression)
VECTOR_PACK(Midpoint, position, volume)
VECTOR_PACK(Kicked, velocity, wall_distance)
VECTOR_PACK(Normal, direction, weight)  // how far it can be trusted
VECTOR_PACK(WallMotion, acceleration, mobility)
SCALAR_PACK(Properties, density, viscosity, material, near_outlet)
SCALAR_PACK(Heat, temperature, conductivity, temperature_remainder, wall_distance)
// Boundary values for missing neighbours: the Laplace jump at a surface, and the fluid behind an outlet.
SCALAR_PACK(Ambient, curvature, tension, compression, is_submerged)

// clang-format off
//    name                type        set    role     exists              framed
FIELD(state,              State,      all,   carried, always,             always)
FIELD(velocity,           Vector,     all,   carried, always,             always) // m/s
FIELD(position_remainder, Vector,     fluid, carried, always,             never)  // m; and the shift, until the drift
FIELD(id,                 Uint,       fluid, carried, always,             always)

// From the kick to the drift.
FIELD(kicked,             Kicked,     all,   scratch, always,             never)
FIELD(midpoint,           Midpoint,   all,   scratch, always,             never)  // half a step on
FIELD(continuity_source,  Real,       fluid, scratch, always,             never)  // 1/s, by diffusion and shifting
FIELD(wall_motion,        WallMotion, all,   scratch, moving_walls,       never)

// Materials.
FIELD(properties,         Properties, all,   carried, heterogeneous,      heterogeneous)
FIELD(ambient,            Ambient,    all,   scratch, heterogeneous,      never)
FIELD(shear_rate,         Real,       fluid, scratch, shear_rate,         shear_rate_output)  // 1/s
FIELD(viscosity,          Real,       fluid, scratch, viscosity_output,   viscosity_output)   // Pa s
FIELD(vorticity,          Real,       fluid, scratch, vorticity,          never)              // 1/s
FIELD(heat,               Heat,       all,   carried, thermal,            thermal)
FIELD(heating,            Real,       fluid, scratch, thermal,            never)              // K in this step
FIELD(raw_normal,         Normal,     all,   scratch, surface_tension,    never)
FIELD(normal,             Normal,     all,   scratch, surface_tension,    never)
FIELD(raw_curvature,      Real,       all,   scratch, surface_tension,    never)              // 1/m

// The viscous solve.
FIELD(viscous_defect,     Vector,     fluid, scratch, implicit_viscosity, never)  // its right-hand sides
FIELD(viscous_velocity,   Vector,     all,   scratch, implicit_viscosity, never)
FIELD(viscous_force,      Vector,     all,   scratch, implicit_viscosity, never)  // m/s²

// A row of the linear system. The solve is for a change, so its right-hand side is the defect that the old values leave.
FIELD(source,             Real,       fluid, scratch, solve,              never)  // sets the scale of the residual
FIELD(defect,             Real,       fluid, scratch, solve,              never)
FIELD(air_coupling,       Real,       fluid, scratch, solve,              never)
FIELD(compliance,         Real,       fluid, scratch, compliant_walls,    never)
FIELD(row_sum,            Real,       fluid, scratch, solve,              never)
FIELD(inverse_diagonal,   Real,       fluid, scratch, solve,              never)

// Conjugate gradients. A product is the matrix times the operand, or the direction.
FIELD(solution,           Real,       fluid, scratch, solve,              never)
FIELD(residual,           Real,       fluid, scratch, solve,              never)
FIELD(operand,            Real,       fluid, scratch, solve,              never)
FIELD(product,            Real,       fluid, scratch, solve,              never)
FIELD(direction,          Real,       fluid, scratch, solve,              never)
FIELD(direction_product,  Real,       fluid, scratch, solve,              never)

// The neighbour search. It loads one coordinate of several particles at once, as they stood at the last rebuild.
FIELD(listed_x,           Real,       all,   listed,  always,             never)
FIELD(listed_y,           Real,       all,   listed,  always,             never)
FIELD(listed_z,           Real,       all,   listed,  always,             never)
FIELD(cell,               Uint,       fluid, scratch, always,             never)
FIELD(arrival,            Uint,       fluid, scratch, always,             never)  // its rank among the atomic adds
FIELD(cell_members,       Uint,       fluid, scratch, always,             never)  // particles, in the order of cells
// clang-format on

#undef VECTOR_PACK
#undef SCALAR_PACK
#undef FIELD
