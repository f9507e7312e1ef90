// Packs an entry of an array into a buffer, or unpacks it.
#include "sim/ranks/jobs.h"

PASS(copy_entries)
JOB(CopyJob)

FN void copy(UintArray source, uint from, UintArray target, uint to, uint words) {
    // A GPU reaches the host's memory faster in whole vectors.
    if (words % 4U == 0U) {
        for (uint quad = 0U; quad < words / 4U; ++quad)
            as_quads(target).at[to / 4U + quad] = as_quads(source).at[from / 4U + quad];
    } else {
        for (uint word = 0U; word < words; ++word) target.at[to + word] = source.at[from + word];
    }
}

FN void run(uint item) {
    CopyJob work = job();
    uint entry = work.indices.at[item] * work.words;
    uint staged = work.first_word + item * work.words;
    if (work.is_packing != 0U) {
        copy(work.array, entry, work.staging, staged, work.words);
    } else {
        copy(work.staging, staged, work.array, entry, work.words);
    }
}
