// The lists, in a scene with a periodic axis or with bodies.
#include "sim/particles/neighbours/lists.h"

BEGIN_PASS(build_lists_general)

FN bool is_general() {
    return true;
}

#include "sim/particles/neighbours/build_lists_body.h"

END_PASS
