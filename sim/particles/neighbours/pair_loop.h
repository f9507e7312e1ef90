// The neighbour loop. It ends each pair pass, which has declared its Particle and its Sums (see
// lists.h), and:
//
//   add_pair(sums, i, j, pair)     adds neighbour j to the sums of particle i; j may be i
//   finish(particle, total)        stores the result
//
// A pass with WALL_SUMS has add_wall(wall_sums, i, element, pair) too, and finish(particle, total,
// wall_total). In a pass over the walls, i is an Element.
//
// A team of threads shares out a group's list, and each sums for all members. A pass whose sums would then
// not fit a GPU's registers defines MANY_SUMS. There, each thread walks the whole list for one member.
#if defined(MANY_SUMS) && SPUME_ON_GPU
#define SPUME_SHARERS 1U
#define SPUME_SERVED 1U
#define SPUME_REDUCE(Type, name) totals[turn].name = sums[0].name;
#else
#define SPUME_SHARERS team_size
#define SPUME_SERVED group_size
#define SPUME_REDUCE(Type, name) \
    totals[turn].name =          \
        sum_of_member(sums[0].name, sums[1].name, sums[2].name, sums[3].name, turn * team_size + teammate);
#endif
// The member whose sums a thread keeps in this place.
#define SPUME_SERVING(member) ((member) + teammate / SPUME_SHARERS)
#define SPUME_STRIDE (SPUME_SHARERS * reads_per_stride * lane_count)
#define SPUME_CLEAR(Type, name) sums[member].name = Type(R(0.0));
#define SPUME_KEEP_IF_LISTED(Type, name) \
    sums[member].name = if_listed(entries, SPUME_SERVING(member), added.name, sums[member].name);
#define SPUME_SETTLE(Type, name) SETTLE(members[member].name);
#define SPUME_NO_TOTAL(Type, name) totals[turn].name = SPUME_TOTAL_##Type(R(0.0));
// Each of a team finishes this many members.
#define SPUME_TURNS (group_size / team_size)

#ifdef SPUME_PAIRS_OF_walls
#define Member Element
#define load_member load_element
#else
#define Member Particle
#define load_member load_particle
#endif

FN Pair pair_between(lane3 own, lane3 other, lane reach) {
    Pair pair;
    pair.offset = own - other;
    if (has(feature_periodic)) pair.offset = nearest_images(pair.offset, constants.period);
    pair.distance_squared = squared_length(pair.offset);
    pair.closeness = fraction_left(reach, root(pair.distance_squared), constants.inverse_support);
    return pair;
}

FN void add_neighbour(Entries entries, Particle neighbour, Member members[SPUME_SERVED], uint teammate,
                      INOUT_ARRAY(Sums, sums, SPUME_SERVED)) {
    UNROLL
    for (uint member = 0U; member < SPUME_SERVED; ++member) {
        Sums added = sums[member];
        add_pair(added, members[member], neighbour,
                 pair_between(members[member].position, neighbour.position,
                              reach_of(entries, SPUME_SERVING(member))));
        SUMS(SPUME_KEEP_IF_LISTED)
    }
}

// The list comes from main memory, so `furthest` reads it two strides before it is needed.
FN void sum_over_fluid(ListReader furthest, uint listed, Member members[SPUME_SERVED], uint teammate,
                       INOUT_ARRAY(Total, totals, SPUME_TURNS)) {
    read_stride(furthest, SPUME_SHARERS);
    ListReader ahead = furthest;
    read_stride(furthest, SPUME_SHARERS);
    Sums sums[SPUME_SERVED];
    UNROLL
    for (uint member = 0U; member < SPUME_SERVED; ++member) {
        SUMS(SPUME_CLEAR)
    }
    Particle upcoming = load_particle(listed > 0U ? entries_read(ahead, 0U) : entries_for(0U));
    NO_UNROLL
    for (uint done = 0U; done < listed; done += SPUME_STRIDE) {
        ListReader list = ahead;
        ahead = furthest;
        read_stride(furthest, SPUME_SHARERS);
        UNROLL
        for (uint read = 0U; read < reads_per_stride; ++read) {
            Entries entries = entries_read(list, read);
            Particle neighbour = upcoming;
            if (!loads_ahead) {
                neighbour = load_particle(entries);
            } else if (read + 1U < reads_per_stride) {
                upcoming = load_particle(entries_read(list, read + 1U));
            } else {
                // What follows the section is no particle.
                upcoming = load_particle(done + SPUME_STRIDE < listed ? entries_read(ahead, 0U) : entries);
            }
            add_neighbour(entries, neighbour, members, teammate, sums);
        }
    }
    NO_UNROLL
    for (uint turn = 0U; turn < SPUME_TURNS; ++turn) {
        SUMS(SPUME_REDUCE)
    }
}

#ifdef WALL_SUMS
FN void sum_over_walls(ListReader ahead, uint slot, Member members[SPUME_SERVED], uint teammate,
                       INOUT_ARRAY(WallTotal, totals, SPUME_TURNS)) {
    bool is_long = slot < long_slots(sizes);
    uint listed = is_long ? search.wall_list_length.at[slot] : 0U;
    // The teams of a warp must all add up their sums together.
    if (SPUME_SHARERS == 1U ? listed == 0U : !is_long) {
        UNROLL
        for (uint turn = 0U; turn < SPUME_TURNS; ++turn) {
            WALL_SUMS(SPUME_NO_TOTAL)
        }
        return;
    }
    if (listed > 0U) read_stride(ahead, SPUME_SHARERS);
    WallSums sums[SPUME_SERVED];
    UNROLL
    for (uint member = 0U; member < SPUME_SERVED; ++member) {
        WALL_SUMS(SPUME_CLEAR)
    }
    NO_UNROLL
    for (uint done = 0U; done < listed; done += SPUME_STRIDE) {
        ListReader list = ahead;
        read_stride(ahead, SPUME_SHARERS);
        UNROLL
        for (uint read = 0U; read < reads_per_stride; ++read) {
            Entries entries = entries_read(list, read);
            Element element = load_element(entries);
            UNROLL
            for (uint member = 0U; member < SPUME_SERVED; ++member) {
                WallSums added = sums[member];
                add_wall(added, members[member], element,
                         pair_between(members[member].position, element.position,
                                      reach_of(entries, SPUME_SERVING(member))));
                WALL_SUMS(SPUME_KEEP_IF_LISTED)
            }
        }
    }
    NO_UNROLL
    for (uint turn = 0U; turn < SPUME_TURNS; ++turn) {
        WALL_SUMS(SPUME_REDUCE)
    }
}
#endif

// There is an item for each place in each group. The backend says how many of those share the group's work.
FN void run(uint own_item) {
    bool has_work = is_due();
    uint item = first_item() + own_item;
    uint slot = item / group_size;
    uint teammate = item % group_size;
    if (teammate >= team_size) return;
    uint group = search.groups.at[slot];
    uint listed = search.list_length.at[slot];
    List list = list_in(search.list_pages, sizes, slot);
    uint sharer = teammate % SPUME_SHARERS;
    if (group == 0U || !has_work) return;

    Member members[SPUME_SERVED];
    UNROLL
    for (uint member = 0U; member < SPUME_SERVED; ++member) {
        members[member] = load_member(entries_for(member_of(group, SPUME_SERVING(member))));
#ifdef TERMS
        find_terms(members[member]);
        TERMS(SPUME_SETTLE)
#endif
    }
#ifdef WALL_SUMS
    WallTotal wall_totals[SPUME_TURNS];
    sum_over_walls(read_list(list, whole_chunks(listed), sharer), slot, members, teammate, wall_totals);
#endif
    Total totals[SPUME_TURNS];
    sum_over_fluid(read_list(list, 0U, sharer), listed, members, teammate, totals);
    NO_UNROLL
    for (uint turn = 0U; turn < SPUME_TURNS; ++turn) {
        uint member = turn * team_size + teammate;
        if (member >= members_of(group)) return;
#ifdef WALL_SUMS
        finish(first_of(group) + member, totals[turn], wall_totals[turn]);
#else
        finish(first_of(group) + member, totals[turn]);
#endif
    }
}

#undef MANY_SUMS
#undef SPUME_SHARERS
#undef SPUME_SERVED
#undef SPUME_REDUCE
#undef Member
#undef load_member
#undef SPUME_PAIRS_OF_walls
#undef LOADS
#undef SUMS
#undef TERMS
#undef WALL_LOADS
#undef WALL_SUMS
