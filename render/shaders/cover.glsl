// Visits the pixels of many things. A shader includes this at its end, having defined:
//
//   Thing                                   what it needs of one
//   bool prepare(view, index, thing, box)   reads it, and finds the pixels that it may cover, if any
//   visit(view, index, thing, pixel)
//
// A thread covers a small thing itself. It leaves a large one as tiles, for whole groups in a second
// dispatch. An entry is a thing's index and the number of a tile. If the list of tiles is full, all that
// remains of a thing is one entry in a second list, which has room for every thing of the batch.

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

ivec2 tiles_between(ivec2 first, ivec2 last) {
    return (last - first + tile_side) / tile_side;
}

void leave(uint slot, uint index, int tile) {
    scene.tiles.at[2u * slot + 2u] = index;
    scene.tiles.at[2u * slot + 3u] = uint(tile);
}

void cover_alone(View view, uint index) {
    Thing thing;
    ivec2 first, last;
    if (!find_pixels(view, index, thing, first, last)) return;
    ivec2 size = last - first + 1;
    if (size.x * size.y <= most_pixels_alone) {
        visit_all(view, index, thing, first, last, 1);
        return;
    }
    ivec2 tiles = tiles_between(first, last);
    uint slot = atomicAdd(scene.tiles.at[0], uint(tiles.x * tiles.y));
    int tile = 0;
    for (; tile < tiles.x * tiles.y && slot < scene.batch; ++tile) leave(slot++, index, tile);
    if (tile < tiles.x * tiles.y) leave(scene.batch + atomicAdd(scene.tiles.at[1], 1u), index, tile);
}

void cover_entry(View view, uint slot) {
    uint index = scene.tiles.at[2u * slot + 2u];
    int tile = int(scene.tiles.at[2u * slot + 3u]);
    Thing thing;
    ivec2 first, last;
    if (!find_pixels(view, index, thing, first, last)) return;
    ivec2 tiles = tiles_between(first, last);
    for (int end = slot < scene.batch ? tile + 1 : tiles.x * tiles.y; tile < end; ++tile) {
        ivec2 corner = first + tile_side * ivec2(tile % tiles.x, tile / tiles.x);
        visit_all(view, index, thing, corner + ivec2(gl_LocalInvocationID.xy),
                  min(last, corner + tile_side - 1), int(group_side));
    }
}

void main() {
    View view = scene.views[dispatch.view];
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (dispatch.in_tiles != 0u) {
        uint slots = min(scene.tiles.at[0], scene.batch) + scene.tiles.at[1];
        for (uint slot = group; slot < slots; slot += gl_NumWorkGroups.x) cover_entry(view, slot);
    } else {
        uint index = group * group_side * group_side + gl_LocalInvocationIndex;
        if (index < dispatch.count) cover_alone(view, dispatch.first + index);
    }
}
