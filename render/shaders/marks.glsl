// What a thing leaves in a pixel that it covers. Atomics on integers give the same picture in any order.

// The first dispatch finds the least depth, and a second one which thing has it.
void mark_nearest(Words depths, Words indices, uint pixel, float depth, uint index) {
    // Without an integer operation, lavapipe 22 still takes the bits for a float, and drops the atomic.
    uint bits = min(floatBitsToUint(depth), floatBitsToUint(far));
    uint least = depths.at[pixel];
    if (dispatch.job == find_depth) {
        if (bits < least) atomicMin(depths.at[pixel], bits);
    } else if (bits == least) {
        atomicMin(indices.at[pixel], index);
    }
}

// Water bends what lies behind it, so that is kept apart.
void mark_veil(View view, ivec2 pixel, float depth, float opacity) {
    if (depth > depth_at(view.solid_depth, view, pixel)) return;
    Words veil = depth < depth_at(view.fluid_depth, view, pixel) ? scene.veil_before : scene.veil_behind;
    atomicAdd(veil.at[index_of(view, pixel)], uint(255.0 * opacity));
}
