// Include after PASS. A particle, or a body's element, that walks its own list.

struct Viewer {
    bool is_fluid;
    uint own;
    real3 position;
    List list;
    uint flag;       // 0 if there is nothing to do
    uint particles;  // entries; those of the elements start at a whole chunk
    uint first_wall;
    uint end;
};

// An element looks, and is seen, from just before it.
FN real3 standing_off(Face face) {
    return R(0.1) * constants.spacing * face.normal;
}

FN Viewer viewer_when(bool is_due, uint item) {
    uint slot = item / group_size;
    uint member = item % group_size;
    uint group = search.groups.at[slot];
    Viewer viewer ZEROED;
    viewer.flag = 0U;
    if (!is_due || member >= members_of(group)) return viewer;
    viewer.is_fluid = slot >= sizes.wall_slots;
    viewer.own = first_of(group) + member;
    viewer.position = viewer.is_fluid ? fields.state.at[viewer.own].position
                                      : fields.wall_place.at[viewer.own].position +
                                            standing_off(fields.wall_face.at[viewer.own]);
    viewer.list = list_in(search.list_pages, sizes, slot);
    viewer.flag = 1U << (entry_index_bits + member);
    viewer.particles = search.list_length.at[slot];
    viewer.first_wall = whole_chunks(viewer.particles);
    viewer.end = viewer.first_wall + (slot < long_slots(sizes) ? search.wall_list_length.at[slot] : 0U);
    return viewer;
}

// Just after a rebuild.
FN Viewer viewer_of(uint item) {
    return viewer_when(is_rebuilding() && lists_fit(sizes, control.tally.at[0]), item);
}

FN uint entry_of(Viewer viewer, uint read) {
    return viewer.list.page.at[place_in_page(viewer.list, read)];
}

FN real3 way_to(real3 start, real3 position) {
    return nearest_image(position - start, constants.period);
}

// The particle of that entry if it comes later, and is near enough to be of one body with the viewer; else
// the viewer. Through a longer link, it would take a vast pressure to drive out what a body has in excess.
FN uint touched_by(Viewer viewer, uint read) {
    uint entry = entry_of(viewer, read);
    uint other = entry & entry_index_mask;
    if ((entry & viewer.flag) == 0U || other <= viewer.own) return viewer.own;
    real distance = length(way_to(viewer.position, fields.state.at[other].position));
    return distance < R(1.5) * constants.spacing ? other : viewer.own;
}

// Whether something that far away is surely in its list, whichever others share that.
FN bool is_in_reach(Viewer viewer, real3 way) {
    return length(way) < constants.grid.cutoff - (viewer.is_fluid ? R(0.0) : R(0.1) * constants.spacing);
}

// An inlet's pistons count where they are drawn, behind all that they have let out.
FN real3 way_to_wall(real3 start, uint element) {
    if (element >= sizes.first_moving_wall) return way_to(start, fields.wall_place.at[element].position);
    return way_to(start,
                  real3(fields.wall_x.at[element], fields.wall_y.at[element], fields.wall_z.at[element]));
}
