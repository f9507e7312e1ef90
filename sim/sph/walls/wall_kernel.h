// Include after PASS, since this uses its arguments.
FN WallKernel wall_kernel() {
    WallKernel kernel;
    kernel.scale = constants.kernel_scale;
    kernel.dimensions = constants.dimensions;
    kernel.spacing = constants.spacing;
    kernel.support = R(2.0) * constants.smoothing_length;
    return kernel;
}
