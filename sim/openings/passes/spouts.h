// A pass includes this among its functions.

FN uint wall_of(uint spout, uint layer) {
    return sizes.first_wall + fields.spout_walls.at[spout * sizes.spout_walls + layer];
}

FN real3 place_of(Spout spout, uint layer) {
    return real3(spout.mouth) + (spout.lead - real(layer) * spout.mouth.w) * real3(spout.direction);
}
