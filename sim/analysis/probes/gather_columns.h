// Lists the particles around the lines of some height gauges, in the order of chance.
#include "sim/analysis/probes/column_job.h"
#include "sim/particles/arguments.h"
#include "sim/sph/terms/pressure.h"

BEGIN_PASS(gather_columns)

FN void run(uint particle) {
    ColumnJob gather = job_from(ColumnJobArray);
    real4 state = fields.position.at[particle];
    NO_UNROLL
    for (uint column = 0U; column < gather.column_count; ++column) {
        real4 foot = gather.columns.at[2U * column];
        real3 offset = turned_back(gather.columns.at[2U * column + 1U],
                                   nearest_image(real3(state) - real3(foot), constants.period));
        if (length(offset * real3(constants.horizontal)) >= foot.w) continue;
        uint place = atomic_add(gather.count.at[0], 1U);
        if (place >= gather.capacity) continue;
        gather.found.at[place] = real4(offset, uniform_value(relative_volume(state.w)));
        gather.found_in.at[place] = column;
    }
}

END_PASS
