// The neighbour loop. It ends each pair pass, which has declared its Particle and its Sums (see
// lists.h), and:
//
//   add_pair(sums, i, j, pair)     adds neighbour j to the sums of particle i; j may be i
//   finish(particle, total)        stores the result

#define SPUME_CLEAR(Type, name) sums[member].name = Type(R(0.0));
#define SPUME_KEEP_IF_LISTED(Type, name) \
    sums[member].name = if_listed(entries, member, added.name, sums[member].name);
#define SPUME_REDUCE(Type, name) \
    total.name = sum_of_member(sums[0].name, sums[1].name, sums[2].name, sums[3].name, member);

FN void add_neighbour(Entries entries, Particle neighbour, Particle members[group_size],
                      INOUT_ARRAY(Sums, sums, group_size), bool wraps) {
    UNROLL
    for (uint member = 0U; member < group_size; ++member) {
        Pair pair;
        pair.offset = members[member].position - neighbour.position;
        if (wraps) pair.offset = nearest_images(pair.offset, constants.period);
        pair.distance_squared = squared_length(pair.offset);
        pair.closeness =
            fraction_left(reach_of(entries, member), root(pair.distance_squared), constants.inverse_support);
        Sums added = sums[member];
        add_pair(added, members[member], neighbour, pair);
        SUMS(SPUME_KEEP_IF_LISTED)
    }
}

// There is an item for each place in each group. The backend says how many of those share the group's work.
FN void run(uint own_item) {
    bool wraps = has(feature_periodic);
    bool has_work = is_due();
    uint item = first_item() + own_item;
    uint slot = item / group_size;
    uint teammate = item % group_size;
    if (teammate >= team_size) return;
    uint group = search.groups.at[slot];
    uint listed = search.list_length.at[slot];
    // The list comes from main memory, so it is read two strides before it is needed.
    ListReader furthest = read_list(page_of(search.list_pages, sizes, slot), slot_in_page(sizes, slot),
                                    sizes.list_capacity, teammate);
    if (group == 0U || !has_work) return;
    read_stride(furthest);
    ListReader ahead = furthest;
    read_stride(furthest);

    Particle members[group_size];
    Sums sums[group_size];
    UNROLL
    for (uint member = 0U; member < group_size; ++member) {
        members[member] = load(entries_for(member_of(group, member)));
        SUMS(SPUME_CLEAR)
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
        Total total;
        SUMS(SPUME_REDUCE)
        if (member < members_of(group)) finish(first_of(group) + member, total);
    }
}

#undef LOADS
#undef SUMS
