// Turns each part's sums into its mean, which is 0 if it is vented, and clears them.
#include "sim/sph/sealed/part_words.h"

PASS(average_parts)
ITEMS(sizes.parts)
PARAMETERS(real subject;)

#include "sim/sph/sealed/levelling.h"

FN real fixed_at(uint word) {
    return real(solver.part_sums.at[word]) +
           (real(solver.part_sums.at[word + 1U]) + real(solver.part_sums.at[word + 2U]) / digit_base) /
               digit_base;
}

FN void run(uint part) {
    if (!is_levelling()) return;
    uint first = part_words * part;
    real sum = fixed_at(first + positive_word) - fixed_at(first + negative_word);
    real weight = max(fixed_at(first + weight_word) / weight_unit, R(1.0));
    solver.part_means.at[part] = solver.part_sums.at[first + vent_word] != 0U ? R(0.0) : sum / weight;
    for (uint word = 0U; word < part_words; ++word) solver.part_sums.at[first + word] = 0U;
}
