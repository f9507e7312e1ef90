// Include after PASS, since this uses its arguments.

// A compression stands for the same pressure in every fluid. A gas is truly compressed this many times more.
FN real softness_of(uint particle) {
    if (!has(feature_gas)) return R(1.0);
    return tables.material_laws.at[uint(fields.properties.at[particle].material)].softness;
}
