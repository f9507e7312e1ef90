// Include after properties.h.

// `material` is the index of the one that counts or, if it is negative, minus the least density that does.
FN bool is_counted(uint particle, real material) {
    return material < R(0.0) ? density_of(particle) >= -material : material_of(particle) == material;
}
