// Finds the neighbour list of a slot. How a list is laid out, written and read is up to the backend, which
// defines ListCursor and Entries before it includes a pass.
#ifndef SPUME_NEIGHBOURS_LISTS_H
#define SPUME_NEIGHBOURS_LISTS_H

#include "sim/arguments.h"
#include "sim/physics/pair.h"

BEGIN_PORTABLE

FN ListCursor list_in_slot(ListPageArray pages, Sizes room, uint slot) {
    uint page = slot >> room.page_shift;
    return open_list(pages.at[page].quads, slot - (page << room.page_shift), room.list_capacity);
}

END_PORTABLE

#endif
