// A pass includes this among its functions.

// What the solids leave of a particle's velocity in this step.
FN Passage passage_from(real3 position, real3 velocity, real step) {
    Solids solids;
    solids.pieces = fields.barriers;
    solids.vertices = fields.vertices;
    solids.count = sizes.barriers;
    return pass_solids(solids, position, velocity, step, constants.spacing,
                       R(2.0) * constants.smoothing_length);
}
