// The neighbour loop. A pass includes this at its end, having defined:
//
//   Particle, with a `position`   what it needs of a particle
//   load(entries)                 reads one
//   add_pair(sum, i, j, pair)     adds neighbour j to the four sums of particle i; j may be i
//   finish(index, sums)           stores the result

FN void add_neighbour(Entries entries, Particle neighbour, Particle members[group_size],
                      INOUT_ARRAY(lane4, sums, group_size), bool wraps) {
    UNROLL
    for (uint member = 0U; member < group_size; ++member) {
        Pair pair;
        pair.offset = members[member].position - neighbour.position;
        if (wraps) pair.offset = nearest_images(pair.offset, constants.period);
        pair.distance_squared = squared_length(pair.offset);
        pair.closeness =
            fraction_left(reach_of(entries, member), root(pair.distance_squared), constants.inverse_support);
        sums[member] = if_listed(entries, member, add_pair(sums[member], members[member], neighbour, pair),
                                 sums[member]);
    }
}

// There is an item for each place in each group. The backend says how many of those share the group's work.
// The passes that take most of the time give `wraps` as a constant, so that plain scenes pay nothing for it.
FN void visit_group(uint item, bool is_due, bool wraps) {
    uint slot = item / group_size;
    uint teammate = item % group_size;
    if (teammate >= team_size) return;
    uint group = fields.groups.at[slot];
    uint listed = fields.list_length.at[slot];
    // The list comes from main memory, so it is read two strides before it is needed.
    ListReader furthest = read_list(page_of(fields.list_pages, sizes, slot), slot_in_page(sizes, slot),
                                    sizes.list_capacity, teammate);
    if (group == 0U || !is_due) return;
    read_stride(furthest);
    ListReader ahead = furthest;
    read_stride(furthest);

    Particle members[group_size];
    lane4 sums[group_size];
    UNROLL
    for (uint member = 0U; member < group_size; ++member) {
        members[member] = load(entries_for(member_of(group, member)));
        sums[member] = lane4(R(0.0));
    }

    Particle upcoming = load(entries_read(ahead, 0U));
    NO_UNROLL
    for (uint done = 0U; done < listed; done += entries_per_stride) {
        ListReader list = ahead;
        ahead = furthest;
        read_stride(furthest);
        UNROLL
        for (uint read = 0U; read < reads_per_stride; ++read) {
            Entries entries = entries_read(list, read);
            Particle neighbour = upcoming;
            if (loads_ahead) {
                upcoming = load(read + 1U < reads_per_stride ? entries_read(list, read + 1U)
                                                             : entries_read(ahead, 0U));
            } else {
                neighbour = load(entries);
            }
            add_neighbour(entries, neighbour, members, sums, wraps);
        }
    }

    NO_UNROLL
    for (uint turn = 0U; turn < group_size; turn += team_size) {
        uint member = turn + teammate;
        real4 sum = sum_of_member(sums, member);
        if (member < members_of(group)) finish(first_of(group) + member, sum);
    }
}
