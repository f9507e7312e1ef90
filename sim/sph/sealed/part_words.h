// What is summed for each part of the fluid: see levelling.h.
#ifndef SPUME_SPH_SEALED_PART_WORDS_H
#define SPUME_SPH_SEALED_PART_WORDS_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

// Sums are in fixed point, so that they do not depend on the order of the threads. Each has three digits to
// the base 2^32, of which the first counts ones.
const real digit_base = R(4294967296.0);
const real weight_unit = R(1.0) / R(1024.0);  // since a gas weighs thousands
const uint positive_word = 0U;
const uint negative_word = 3U;
const uint weight_word = 6U;
const uint vent_word = 9U;    // whether air or an outlet gives its pressure a level
const uint part_words = 10U;  // behind those of all parts stands their count

const uint the_air = 0xffffffffU;  // the root of all that borders on it
const uint spare_parts = 256U;     // for those that are shut off in a run

// What the mean is taken out of.
const uint source_is_levelled = 0U;    // of the pressure solve
const uint solution_is_levelled = 1U;  // likewise
const uint gain_is_levelled = 2U;      // what the explicit scheme has added to the compression

END_PORTABLE

#endif
