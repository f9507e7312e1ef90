// The lists, in a domain with a periodic axis.
#include "sim/neighbours/lists.h"

BEGIN_PASS(build_lists_periodic)

FN bool is_periodic() {
    return true;
}

#include "sim/neighbours/passes/build_lists_body.h"

END_PASS
