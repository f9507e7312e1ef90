#pragma once

#include "app/report/page.hpp"
#include "sim/io/summary.hpp"

namespace spume::report {

// Their statistics, and their plots.
void add_probes(Page& page, const Table& probes, const Scene& scene, const Summary& summary);

}  // namespace spume::report
