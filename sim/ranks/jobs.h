// What the passes of this layer work on. Addresses and then whole numbers, as in linalg/fft/jobs.h.
#ifndef SPUME_RANKS_JOBS_H
#define SPUME_RANKS_JOBS_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

struct AddressJob {
    UintArray count;  // of the pairs that were found, which may be more than there is room for
    UintArray pairs;  // of a list and a particle
    uint capacity;
    uint is_sorted;
};

// Entries of any array, as words.
struct CopyJob {
    UintArray array;
    UintArray indices;  // of the entries
    UintArray staging;  // where they stand end to end
    uint first_word;    // there; a multiple of four
    uint words;         // in an entry
    uint is_packing;    // from the array to the staging
    uint unused;
};

END_PORTABLE

#endif
