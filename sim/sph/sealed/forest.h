// Which particles hang together: as a sealed part, or as a drop. Each points
// to a later particle of its part, or to itself if it is the last: the root (Komura 2015). Include after
// PASS.

// Parts are found anew after each rebuild, since a gate can open or shut. One that only repeats the last one
// before a checkpoint keeps the parts.
FN bool is_finding_parts() {
    return is_rebuilding() && lists_fit(sizes, control.tally.at[0]) && control.tally.at[0].relisting == 0U;
}

FN uint root_of(uint particle) {
    uint root = particle;
    NO_UNROLL
    while (root != the_air && fields.parent.at[root] != root) root = fields.parent.at[root];
    // It shortens the next search.
    if (root != particle) {
        atomic_raise(fields.parent.at[particle], root);
    }
    return root;
}

// Another thread may hang the lower root elsewhere first. Then that place is joined too.
FN void unite(uint one, uint other) {
    NO_UNROLL
    while (one != other) {
        one = root_of(one);
        other = root_of(other);
        if (one == other) return;
        uint low = min(one, other);
        other = max(one, other);
        one = atomic_max(fields.parent.at[low], other);
        if (one == low) return;
    }
}
