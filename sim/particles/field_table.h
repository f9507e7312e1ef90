// The table of fields: every array that has an entry for each particle or wall element. Allocation, sorting,
// growth, checkpoints and frames all follow from it. A file that includes it defines the macros that it
// needs.
//
// FIELD(name, type, set, role, exists, framed)
//   type    Real, Uint, Vector, or a pack
//   set     `fluid` or `walls`
//   role    `carried` from step to step; `listed` from rebuild to rebuild; `scratch`, which a step writes
//           before it reads it; or `drawn`, which follows from the scene
//   exists  the feature with which it is allocated. It starts at 0.
//   framed  the feature with which frames have it; of a pack, they have the first member
//
// Some fields lend their memory while they are idle: see loans.hpp.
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
// sum.
VECTOR_PACK(State, position, compression)
VECTOR_PACK(Midpoint, position, volume)
VECTOR_PACK(Normal, direction, weight)  // how far it can be trusted
VECTOR_PACK(Interface, vector, weight)  // sums over unlike neighbours, with their offsets and without
VECTOR_PACK(Footing, normal, wetting)   // of the walls beside a particle; a moving one has no normal
// `near_outlet` is 1 by an outlet, and -1 by a pump.
SCALAR_PACK(Properties, density, viscosity, material, near_outlet)
SCALAR_PACK(Heat, temperature, conductivity, temperature_remainder, unused)
// Boundary values for missing neighbours: the Laplace jump at a surface, and the fluid behind an outlet.
SCALAR_PACK(Ambient, curvature, tension, compression, is_submerged)
// What the kernel holds: the share that solids leave open, how near the air is, and the share that it takes.
SCALAR_PACK(Support, open_share, exposure, air_share, volume_source)
// A particle is surrounded if no neighbour is missing on any side.
VECTOR_PACK(Diagonal, diagonal, is_surrounded)
// The stress on an element at the offset d is traction - coefficient v_wall - slope d.
VECTOR_PACK(Drag, traction, coefficient)
// What a thin wall's edge takes from Σ V F x_ij, and from the Shepard sum.
VECTOR_PACK(Shadow, side, shepard)
// What the weight of still fluid adds to the pressure's sum there, and its side · the side's velocity.
VECTOR_PACK(Sweep, head, sweep)
// A wall's element. Its normal points into the fluid. An inlet's is one-sided: it is not felt from behind.
// Its friction is 1 or, for free slip, 0.
VECTOR_PACK(Place, position, area)
VECTOR_PACK(Face, normal, is_one_sided)
VECTOR_PACK(Slide, velocity, friction)
VECTOR_PACK(Yield, acceleration, mobility)
// Of an element, or the mean of those near a particle. The shares are 1 if it has any roughness, and if that
// is a size of sand.
SCALAR_PACK(Bed, rough_share, manning_squared, sand_share, sand)

// clang-format off
//    name                type        set    role     exists              framed
FIELD(state,              State,      fluid, carried, always,             always)
FIELD(velocity,           Vector,     fluid, carried, always,             always) // m/s
FIELD(position_remainder, Vector,     fluid, carried, always,             never)  // m; and the shift, until the drift
FIELD(id,                 Uint,       fluid, carried, always,             always)
FIELD(compression_lead,   Real,       fluid, carried, always,             never)  // the acoustic damper's part
FIELD(immersion,          Real,       fluid, carried, always,             never)  // 0 on the free surface, else 1
FIELD(part,               Uint,       fluid, carried, parts,              never)  // 0, or which sealed body it is of
FIELD(compression_gain,   Real,       fluid, carried, held_compression,   never)  // since its part was levelled

// From the kick to the drift.
FIELD(kicked,             Vector,     fluid, scratch, always,             never)  // m/s
FIELD(midpoint,           Midpoint,   fluid, scratch, always,             never)  // half a step on
FIELD(diffusion,          Real,       fluid, scratch, always,             never)  // of density, 1/s

// The slow terms, which are held for some steps.
FIELD(support,            Support,    fluid, listed,  always,             never)
FIELD(diagonal,           Diagonal,   fluid, listed,  always,             never)  // of the symmetric matrix that
FIELD(off_diagonal,       Vector,     fluid, listed,  always,             never)  // corrects the pressure gradient
FIELD(outlet_share,       Real,       fluid, listed,  heterogeneous,      never)  // 1 if it is exposed to one, else 0
FIELD(viscous_force,      Vector,     fluid, listed,  always,             never)  // m/s²
FIELD(wall_drag,          Drag,       fluid, listed,  bodies,             never)
FIELD(drag_slope_x,       Vector,     fluid, listed,  bodies,             never)
FIELD(drag_slope_y,       Vector,     fluid, listed,  bodies,             never)
FIELD(drag_slope_z,       Vector,     fluid, listed,  bodies,             never)
FIELD(shadow,             Shadow,     fluid, listed,  thin_walls,         never)
FIELD(shadow_motion,      Sweep,      fluid, listed,  thin_walls,         never)
FIELD(parent,             Uint,       fluid, scratch, forest,             never)  // see forest.h
FIELD(next_immersion,     Real,       fluid, scratch, always,             never)
FIELD(shift,              Vector,     fluid, scratch, always,             never)  // m
FIELD(strain_x,           Vector,     fluid, scratch, always,             never)  // the columns of strain_tensor
FIELD(strain_y,           Vector,     fluid, scratch, always,             never)
FIELD(strain_z,           Vector,     fluid, scratch, always,             never)

// Materials.
FIELD(properties,         Properties, fluid, carried, heterogeneous,      heterogeneous)
FIELD(ambient,            Ambient,    fluid, scratch, heterogeneous,      never)
FIELD(added_softness,     Real,       fluid, scratch, mixture,            never)  // less 1: see softness.h
FIELD(shear_rate,         Real,       fluid, scratch, shear_rate,         shear_rate_output)  // 1/s
FIELD(viscosity,          Real,       fluid, scratch, viscosity_output,   viscosity_output)   // Pa s
FIELD(vorticity,          Real,       fluid, scratch, vorticity,          never)              // 1/s
FIELD(heat,               Heat,       fluid, carried, thermal,            thermal)
FIELD(heating,            Real,       fluid, scratch, thermal,            never)              // K in this step
FIELD(raw_normal,         Normal,     fluid, scratch, surface_tension,    never)
FIELD(normal,             Normal,     fluid, scratch, surface_tension,    never)
FIELD(raw_curvature,      Real,       fluid, scratch, surface_tension,    never)              // 1/m
FIELD(interface_pull,     Interface,  fluid, scratch, surface_tension,    never)              // see pull_drops.h
FIELD(interface_area,     Interface,  fluid, scratch, surface_tension,    never)
FIELD(footing,            Footing,    fluid, scratch, surface_tension,    never)
FIELD(grip,               Real,       fluid, scratch, surface_tension,    never)              // of that wall: 0 for free slip
FIELD(line_tension,       Real,       fluid, scratch, surface_tension,    never)              // against the air or the next fluid
FIELD(inner_kick,         Vector,     fluid, carried, surface_tension,    never)              // m/s; see blob_words.h
FIELD(last_curvature,     Real,       fluid, carried, surface_tension,    never)              // smoothed, of the last step

// Rough walls: see mixing_length.h.
FIELD(wall_potential,     Real,       fluid, carried, rough_walls,        never)  // m²
FIELD(next_wall_potential, Real,      fluid, scratch, rough_walls,        never)
FIELD(peak_potential,     Real,       fluid, carried, rough_walls,        never)  // of the stream that it is in
FIELD(next_peak_potential, Real,      fluid, scratch, rough_walls,        never)
FIELD(hydraulic_radius,   Real,       fluid, listed,  rough_walls,        never)  // m
FIELD(eddy_radius,        Real,       fluid, listed,  rough_walls,        never)  // m
FIELD(bed,                Bed,        fluid, scratch, rough_walls,        never)

// A row of the linear system. The solve is for a change, so its right-hand side is the defect that the old values leave.
FIELD(viscous_defect,     Vector,     fluid, scratch, implicit_viscosity, never)  // one for each component
FIELD(stiffening,         Real,       fluid, scratch, implicit_viscosity, never)
FIELD(wall_coupling,      Real,       fluid, scratch, implicit_viscosity, never)
FIELD(source,             Real,       fluid, scratch, solve,              never)  // sets the scale of the residual
FIELD(defect,             Real,       fluid, scratch, solve,              never)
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
FIELD(listed_x,           Real,       fluid, listed,  always,             never)
FIELD(listed_y,           Real,       fluid, listed,  always,             never)
FIELD(listed_z,           Real,       fluid, listed,  always,             never)
FIELD(cell,               Uint,       fluid, scratch, always,             never)
FIELD(arrival,            Uint,       fluid, scratch, always,             never)  // its rank among the atomic adds
FIELD(cell_members,       Uint,       fluid, scratch, always,             never)  // particles, in the order of cells

// The walls. The search meets those of a body as they are drawn.
FIELD(wall_place,         Place,      walls, drawn,   always,             never)
FIELD(wall_face,          Face,       walls, drawn,   always,             never)
FIELD(wall_slide,         Slide,      walls, drawn,   always,             never)
FIELD(wall_yield,         Yield,      walls, drawn,   moving_walls,       never)
FIELD(wall_temperature,   Real,       walls, drawn,   thermal,            never)  // K; 0 if it insulates
FIELD(wall_wetting,       Real,       walls, drawn,   surface_tension,    never)  // the cosine of the contact angle
FIELD(wall_bed,           Bed,        walls, drawn,   rough_walls,        never)
FIELD(wall_area,          Real,       walls, drawn,   overlaps,           never)  // see bury_walls.h; 0 if it is never buried
FIELD(wall_is_thin,       Real,       walls, drawn,   thin_walls,         never)
FIELD(wall_is_edge,       Real,       walls, drawn,   thin_walls,         never)
FIELD(wall_rim,           Real,       walls, drawn,   thin_walls,         never)  // m; see open_rims.h
FIELD(wall_is_wet,        Real,       walls, scratch, thin_walls,         never)
FIELD(wall_is_own,        Real,       walls, scratch, ranks,              never)  // at the last rebuild; of bodies alone
FIELD(wall_x,             Real,       walls, drawn,   always,             never)
FIELD(wall_y,             Real,       walls, drawn,   always,             never)
FIELD(wall_z,             Real,       walls, drawn,   always,             never)
// clang-format on

#undef VECTOR_PACK
#undef SCALAR_PACK
#undef FIELD
