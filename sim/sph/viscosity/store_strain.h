// Part of the survey: a particle's strain tensor, and the friction of the walls beside it.

FN void add_friction(INOUT(WallSums) sums, Particle i, Element element, Pair pair) {
    lane3 normal = element.wall_face.normal;
    lane height = height_over(element, pair);
    lane area = area_in_sight(element.wall_slide.friction * element.wall_place.area, R(1.0), height);
    lane weight = wall_weight(wall_kernel(), pair, area);
    sums.weight += weight;
    sums.normal += weight * normal;
    sums.offset += weight * pair.offset;
    sums.slip += weight * (i.velocity - element.wall_slide.velocity);
    lane nearness = constants.kernel_scale * area * wendland_quintic(pair.closeness);
    sums.nearness += nearness;
    sums.layering += layering_term(wall_kernel(), pair, area, height);
    sums.height += nearness * height;
    sums.normal_squares += nearness * normal * normal;
    sums.normal_products += mixed_products(nearness * normal, normal);
}

FN Mixing mixing_at(uint particle) {
    return mixing_for(constants, fields.hydraulic_radius.at[particle], fields.eddy_radius.at[particle]);
}

// The stress that a particle puts on an element, for each A W: see Drag in the table of fields.
struct Friction {
    Drag drag;
    real3x3 slope;
};

// The wall takes the fluid's stress, corrected for what the gradient leaves of the slip (Nitsche 1971). Where
// the layer is turbulent, the wall law takes over. The traction lacks the particle's own velocity.
FN Friction friction_of(uint particle, WallTotal walls, real3x3 gradient, real3x3 strain_rate, real viscosity,
                        real density, Support support) {
    real distance = wall_distance(walls.nearness, walls.height, constants.spacing);
    real speed = length(walls.slip) / max(walls.weight, walls.nearness);
    real laminar = R(2.0) * viscosity / distance;
    real bend = bend_gain(length(walls.slip - gradient * walls.offset) / max(length(walls.slip), R(1.0e-20)));
    real eddies = wall_law_gain(density * speed * distance / viscosity) - R(1.0);
    if (has(feature_rough_walls)) {
        eddies = with_roughness(eddies, fields.bed.at[particle], mixing_at(particle), distance, speed,
                                density, viscosity);
    }
    Friction friction;
    friction.drag =
        Drag(R(4.0) * viscosity / walls.weight * (strain_rate * walls.normal),
             laminar * max(bend, R(1.0) + eddies * film_spread(support.open_share, support.air_share)));
    friction.slope = bend * laminar * gradient;
    return friction;
}

FN Friction at_contact_line(uint particle, Friction friction, WallTotal walls, real viscosity, real density) {
    Normal normal = fields.normal.at[particle];
    real tension = fields.line_tension.at[particle];
    real3 slip = walls.slip / max(walls.weight, walls.nearness);
    real off_wall = dot(slip, walls.normal) / max(dot(walls.normal, walls.normal), R(1.0e-30));
    real capillary_speed = kinematic_pressure(tension, constants.sound_speed) / viscosity;
    real receding = receding_share(normal.direction, slip - off_wall * walls.normal, capillary_speed);
    real capillarity =
        uniform_value(capillary_share(tension, constants.smoothing_length * constants.surface_compression));
    real grip = R(1.0) - receding * capillarity * min(R(10.0) * normal.weight, R(1.0));
    real ripple_speed = ripple_speed_of(tension, constants.sound_speed, constants.inverse_support);
    real drag = contact_line_drag(normal.weight, ripple_speed,
                                  line_speed_of(ripple_speed, constants.inverse_support), length(slip));
    friction.drag = Drag(grip * friction.drag.traction,
                         grip * friction.drag.coefficient + (R(1.0) - receding) * density * drag);
    friction.slope = grip * friction.slope;
    return friction;
}

FN void store_friction(uint particle, Friction friction, WallTotal walls) {
    Drag drag = friction.drag;
    real3 force =
        friction.slope * walls.offset - drag.traction * walls.weight - drag.coefficient * walls.slip;
    fields.viscous_force.at[particle] = real4(force, R(0.0));
    if (!has(feature_bodies)) return;
    drag.traction += drag.coefficient * real3(fields.velocity.at[particle]);
    fields.wall_drag.at[particle] = drag;
    fields.drag_slope_x.at[particle] = real4(friction.slope[0], R(0.0));
    fields.drag_slope_y.at[particle] = real4(friction.slope[1], R(0.0));
    fields.drag_slope_z.at[particle] = real4(friction.slope[2], R(0.0));
}

// ν_t D M⁻¹, with the moment of the fluid alone: at a wall, the wall law is all of the stress.
FN real3x3 eddy_stress(uint particle, real3x3 gradient, real3x3 strain_rate, real3x3 moment, real viscosity) {
    real eddies = eddy_viscosity(gradient, shear_rate_of(strain_rate), mixing_at(particle), viscosity);
    return min(eddies, largest_held_viscosity()) *
           (strain_rate * limited_inverse(inverse_moment(moment, constants.dimensions)));
}

// Half the shear stress that pressure gives the layers by the air. The eddies bear only the rest, or a gentle
// river's profile would be too flat.
FN real3x3 locked_stress(uint particle, real3x3 lean) {
    real compression = fields.state.at[particle].compression;
    real locking =
        compression - uniform_value(sheltered_reference(compression, constants.surface_compression));
    return R(0.5) * kinematic_pressure(locking, constants.sound_speed) * lean;
}

FN void store_strain(uint particle, real3x3 gradient, real3x3 strain_rate, real3x3 moment, real3x3 lean,
                     WallTotal walls, Support support) {
    real density = has(feature_heterogeneous) ? fields.properties.at[particle].density : R(1.0);
    real viscosity =
        has(feature_heterogeneous) ? fields.properties.at[particle].viscosity : constants.viscosity;
    real3x3 eddies = real3x3(R(0.0));
    if (has(feature_rough_walls))
        eddies = density * eddy_stress(particle, gradient, strain_rate, moment, viscosity / density) -
                 locked_stress(particle, lean);
    Friction friction;
    friction.drag = Drag(real3(R(0.0)), R(0.0));
    friction.slope = real3x3(R(0.0));
    if (walls.weight * constants.spacing > R(1.0e-6) && viscosity > R(0.0)) {
        friction = friction_of(particle, walls, gradient, strain_rate, viscosity, density, support);
        if (has(feature_surface_tension))
            friction = at_contact_line(particle, friction, walls, viscosity, density);
        // The stress across such a wall goes on into it, so no neighbour is missing that way. Layering
        // counts twice in a lattice, and less among shifted particles.
        real behind = R(1.0) - support.open_share + dot(walls.offset, walls.normal) / walls.weight +
                      R(1.8) * walls.layering;
        moment += behind / walls.nearness * symmetric_matrix(walls.normal_squares, walls.normal_products);
    }
    store_friction(particle, friction, walls);
    real effective =
        uniform_value(effective_viscosity(viscosity, density * artificial_viscosity())) + R(1.0e-30);
    real3x3 inverse = limited_inverse(inverse_moment(moment, constants.dimensions));
    real3x3 strain = strain_tensor(gradient, strain_rate, inverse, viscosity / effective);
    if (has(feature_rough_walls)) strain += (R(1.0) / effective) * eddies;
    fields.strain_x.at[particle] = real4(strain[0], R(0.0));
    fields.strain_y.at[particle] = real4(strain[1], R(0.0));
    fields.strain_z.at[particle] = real4(strain[2], R(0.0));
    if (!has(feature_implicit_viscosity)) return;
    fields.stiffening.at[particle] = stiffening_by(inverse, constants.dimensions);
    fields.wall_coupling.at[particle] = friction.drag.coefficient * walls.weight;
}
