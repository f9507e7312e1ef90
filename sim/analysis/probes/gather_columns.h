// Lists the particles around the lines of some height gauges, in the order of chance.
#include "sim/analysis/probes/column_job.h"
#include "sim/sph/pressure/pressure.h"

PASS(gather_columns)
JOB(ColumnJob)
READS(state properties heat)

#include "sim/sph/materials/properties.h"

#include "sim/analysis/probes/counted.h"

FN void run(uint particle) {
    ColumnJob gather = job();
    State state = fields.state.at[particle];
    NO_UNROLL
    for (uint column = 0U; column < gather.column_count; ++column) {
        ColumnFrame frame = gather.columns.at[column];
        real3 offset = turned_back(frame.orientation,
                                   nearest_image(state.position - real3(frame.foot), constants.period));
        if (length(offset * real3(constants.horizontal)) >= frame.radius ||
            !is_counted(particle, frame.material))
            continue;
        uint place = atomic_add(gather.count.at[0], 1U);
        if (place >= gather.capacity) continue;
        gather.found.at[place] = ColumnParticle(offset, uniform_value(relative_volume(state.compression)));
        gather.found_in.at[place] = column;
    }
}
