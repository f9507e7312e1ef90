// Include after PASS, since this uses its arguments.

// What a particle's sum for the pressure gradient is multiplied by. find_support works it out.
FN real3x3 correction_of(uint particle) {
    return symmetric_matrix(fields.diagonal.at[particle].diagonal, real3(fields.off_diagonal.at[particle]));
}
