// Include in a pair pass that loads `support`, `properties`, `ambient` and `wall_yield`, after its Element.

// The gradient of compression that keeps fluid at rest beside this element.
FN lane3 slope_at(Particle particle, Element element) {
    lane3 slope = lane3(real3(constants.hydrostatic_slope));
    if (has(feature_moving_walls))
        slope -= lane(R(1.0) / kinematic_pressure(R(1.0), constants.sound_speed)) *
                 element.wall_yield.acceleration;
    return has(feature_heterogeneous) ? particle.properties.density * slope : slope;
}

FN lane compression_on(Element element, Particle particle, Pair pair) {
    lane least = lane(-constants.most_suction);
    if (has(feature_mixture)) least = min(least, particle.ambient.curvature * particle.ambient.tension);
    return wall_compression(particle.state.compression, slope_at(particle, element), pair.offset,
                            element.wall_face.normal, particle.support.exposure, least);
}
