// The neighbour loop. A pass includes this at its end, having defined:
//
//   Particle, with a `position`     what it needs of a particle
//   load(entries)                   reads one
//   Sum, no_sum()                   what it adds up for a particle, and the start of that
//   add_pair(sum, i, j, pair)       what neighbour j adds for particle i; i is a neighbour of itself
//   finish(index, sum)              stores the result

FN void visit_neighbours(Entries entries, Particle members[group_size], INOUT_ARRAY(Sum, sums, group_size)) {
    Particle neighbour = load(entries);
    UNROLL
    for (uint member = 0U; member < group_size; ++member) {
        Pair pair;
        pair.offset = members[member].position - neighbour.position;
        pair.distance_squared = dot(pair.offset, pair.offset);
        lane closeness = R(1.0) - root(pair.distance_squared) * constants.inverse_support;
        pair.closeness = fraction_if(is_listed(entries, member), closeness);
        add_pair(sums[member], members[member], neighbour, pair);
    }
}

FN void visit_group(uint slot) {
    uint group = fields.groups.at[slot];
    if (group == 0U) return;

    Particle members[group_size];
    Sum sums[group_size];
    UNROLL
    for (uint member = 0U; member < group_size; ++member) {
        members[member] = load(entries_for(first_of(group) + min(member, members_of(group) - 1U)));
        sums[member] = no_sum();
    }

    uint listed = fields.list_length.at[slot];
    ListCursor ahead = list_in_slot(fields.list_pages, sizes, slot);
    read_ahead(ahead);
    NO_UNROLL
    for (uint done = 0U; done < listed; done += entries_per_read) {
        ListCursor list = ahead;
        read_ahead(ahead);
        UNROLL
        for (uint offset = 0U; offset < entries_per_read; offset += uint(SPUME_LANES)) {
            visit_neighbours(entries_read(list, offset), members, sums);
        }
    }

    // Shifting the sums down, rather than indexing them, keeps them in registers with one copy of finish.
    NO_UNROLL
    for (uint member = 0U; member < members_of(group); ++member) {
        finish(first_of(group) + member, sums[0]);
        UNROLL
        for (uint next = 1U; next < group_size; ++next) sums[next - 1U] = sums[next];
    }
}
