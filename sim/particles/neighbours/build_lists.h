// Lists the neighbours of each group: fluid and walls for a fluid group, fluid alone for a wall group.
#include "sim/particles/neighbours/lists.h"

BEGIN_PASS(build_lists)

FN bool is_general() {
    return false;
}

#include "sim/particles/neighbours/build_lists_body.h"

END_PASS
