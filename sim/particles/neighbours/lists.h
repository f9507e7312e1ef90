// Finds the neighbour list of a slot. How a list is laid out, written and read is up to the backend, which
// defines ListWriter, ListReader and Entries before it includes a pass.
#ifndef SPUME_PARTICLES_NEIGHBOURS_LISTS_H
#define SPUME_PARTICLES_NEIGHBOURS_LISTS_H

#include "sim/core/pair.h"
#include "sim/particles/arguments.h"

BEGIN_PORTABLE

FN UintArray page_of(ListPageArray pages, Sizes room, uint slot) {
    return pages.at[slot >> room.page_shift].entries;
}

FN uint slot_in_page(Sizes room, uint slot) {
    return slot & ((1U << room.page_shift) - 1U);
}

END_PORTABLE

#endif
