#pragma once

#include "app/report/page.hpp"
#include "sim/files/table.hpp"
#include "sim/scene/scene.hpp"

namespace spume::report {

// What the height probes say of a wave maker's regular waves or irregular sea. Of another scene, nothing.
void add_waves(Page& page, const Table& probes, const Scene& scene);

}  // namespace spume::report
