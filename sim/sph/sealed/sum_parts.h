// Sums what is to be levelled over each part of the fluid. An item takes a stretch of particles.
#include "sim/sph/implicit/poisson.h"
#include "sim/sph/sealed/part_words.h"

PASS(sum_parts)
ITEMS(sizes.places / largest_slice + 1U)
READS(state part defect solution compression_gain support properties)
PARAMETERS(real subject;)

#include "sim/sph/materials/softness.h"
#include "sim/sph/sealed/levelling.h"

FN uint part_of(uint particle) {
    return has(feature_parts) ? fields.part.at[particle] : 0U;
}

FN void add_fixed(uint first_word, real size) {
    uint digits[3];
    UNROLL
    for (int place = 0; place < 3; ++place) {
        digits[place] = uint(min(size, R(0.99999) * digit_base));
        size = digit_base * (size - floor(size));
    }
    uint carry = 0U;
    UNROLL
    for (int place = 2; place >= 0; --place) {
        uint added = digits[place] + carry;
        uint before = added == 0U ? 0U : atomic_add(solver.part_sums.at[first_word + uint(place)], added);
        carry = uint(before + added < before);
    }
}

// Such a part gets its level from its volume. In the implicit scheme, only a gas yields.
FN bool is_squeezed(uint particle) {
    if (constants.squeezed_low.x > constants.squeezed_high.x ||
        (subject() != gain_is_levelled && softness_of(particle) <= R(1.0)))
        return false;
    real3 position = fields.state.at[particle].position;
    real3 outside = max(real3(constants.squeezed_low) - position, position - real3(constants.squeezed_high));
    return max(outside.x, max(outside.y, outside.z)) <= R(0.0);
}

// The term, its weight, and whether it is vented. A gas takes up more of a change in volume.
FN real3 terms_of(uint particle) {
    bool is_vented = air_coupling(fields.support.at[particle].air_share) > R(0.0) ||
                     (has(feature_heterogeneous) && fields.properties.at[particle].near_outlet > R(0.0)) ||
                     is_squeezed(particle);
    if (subject() == source_is_levelled) return real3(fields.defect.at[particle], R(1.0), real(is_vented));
    real value = subject() == solution_is_levelled ? fields.solution.at[particle]
                                                   : fields.compression_gain.at[particle];
    return real3(softness_of(particle) * value, softness_of(particle), real(is_vented));
}

FN bool is_known_to_vent(uint part) {
    return solver.part_sums.at[part_words * part + vent_word] != 0U;
}

FN void add_to_part(uint part, real3 sum) {
    // Its sums are not used, and all items would queue for the same words.
    if (is_known_to_vent(part)) return;
    if (sum.z > R(0.0)) {
        atomic_raise(solver.part_sums.at[part_words * part + vent_word], 1U);
    } else {
        add_fixed(part_words * part + (sum.x > R(0.0) ? positive_word : negative_word), abs(sum.x));
        add_fixed(part_words * part + weight_word, weight_unit * sum.y);
    }
}

FN void run(uint item) {
    uint first = item * largest_slice;
    if (!is_levelling() || !is_live(first)) return;
    uint end = min(first + largest_slice, control.tally.at[0].particles);
    real3 sum = real3(R(0.0));
    for (uint particle = first; particle < end; ++particle) {
        sum += terms_of(particle);
        if (particle + 1U < end && part_of(particle + 1U) == part_of(particle)) continue;
        add_to_part(part_of(particle), sum);
        sum = real3(R(0.0));
    }
}
