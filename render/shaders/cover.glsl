// Visits the pixels of many things. A shader includes this at its end, having defined:
//
//   Thing                                   what it needs of one
//   bool prepare(view, index, thing, box)   reads it, and finds the pixels that it may cover, if any
//   visit(view, index, thing, pixel)
//
// A thread covers a small thing itself. It leaves a large one as tiles, for whole groups in a second
// dispatch.

const int tile_side = 64;
const int most_pixels_alone = 256;

void visit_all(View view, uint index, Thing thing, ivec2 first, ivec2 last, int stride) {
    for (int y = first.y; y <= last.y; y += stride) {
        for (int x = first.x; x <= last.x; x += stride) visit(view, index, thing, ivec2(x, y));
    }
}

// The pixels whose centres lie in the box.
bool find_pixels(View view, uint index, out Thing thing, out ivec2 first, out ivec2 last) {
    vec4 box;
    if (!prepare(view, index, thing, box)) return false;
    first = ivec2(ceil(clamp(box.xy - 0.5, vec2(0.0), vec2(view.size))));
    last = ivec2(floor(clamp(box.zw - 0.5, vec2(-1.0), vec2(view.size - 1))));
    return all(lessThanEqual(first, last));
}

void cover_alone(View view, uint index) {
    Thing thing;
    ivec2 first, last;
    if (!find_pixels(view, index, thing, first, last)) return;
    ivec2 size = last - first + 1;
    ivec2 tiles = (size + tile_side - 1) / tile_side;
    bool is_small = size.x * size.y <= most_pixels_alone;
    uint slot = is_small ? tile_capacity : atomicAdd(scene.tiles.at[0], uint(tiles.x * tiles.y));
    for (int tile = 0; tile < tiles.x * tiles.y; ++tile, ++slot) {
        ivec2 corner = first + tile_side * ivec2(tile % tiles.x, tile / tiles.x);
        if (slot < tile_capacity) {
            scene.tiles.at[2u * slot + 2u] = index;
            scene.tiles.at[2u * slot + 3u] = uint(corner.y << 16 | corner.x);
        } else {
            visit_all(view, index, thing, corner, min(last, corner + tile_side - 1), 1);
        }
    }
}

void cover_tile(View view, uint slot) {
    uint index = scene.tiles.at[2u * slot + 2u];
    uint packed_corner = scene.tiles.at[2u * slot + 3u];
    ivec2 corner = ivec2(packed_corner & 0xffffu, packed_corner >> 16);
    Thing thing;
    ivec2 first, last;
    if (!find_pixels(view, index, thing, first, last)) return;
    visit_all(view, index, thing, corner + ivec2(gl_LocalInvocationID.xy), min(last, corner + tile_side - 1),
              int(group_side));
}

void main() {
    View view = scene.views[dispatch.view];
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (dispatch.in_tiles != 0u) {
        uint slots = min(scene.tiles.at[0], tile_capacity);
        for (uint slot = group; slot < slots; slot += gl_NumWorkGroups.x) cover_tile(view, slot);
    } else {
        uint index = group * group_side * group_side + gl_LocalInvocationIndex;
        if (index < dispatch.count) cover_alone(view, dispatch.first + index);
    }
}
