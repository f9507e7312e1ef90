// Takes its part's mean from each particle.
#include "sim/sph/sealed/part_words.h"

PASS(level_parts)
ITEMS(sizes.places)
READS(part)
WRITES(defect solution compression_gain state)
PARAMETERS(real subject;)

#include "sim/sph/sealed/levelling.h"

FN void run(uint particle) {
    if (!is_levelling() || !is_live(particle)) return;
    real mean = solver.part_means.at[has(feature_parts) ? fields.part.at[particle] : 0U];
    if (subject() == gain_is_levelled) fields.compression_gain.at[particle] = R(0.0);
    if (mean == R(0.0)) return;
    if (subject() == source_is_levelled) fields.defect.at[particle] -= mean;
    if (subject() == solution_is_levelled) fields.solution.at[particle] -= mean;
    if (subject() == gain_is_levelled) fields.state.at[particle].compression -= mean;
}
