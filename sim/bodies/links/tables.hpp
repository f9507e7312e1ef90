// The links as the passes find them on a device.
#pragma once

#include "sim/particles/link.h"
#include "sim/scene/pose.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// A link's rows. The last is the one that it is free in, or a line's segment at the body.
struct RowRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

struct LinkTables {
    std::vector<LinkRow> rows;
    std::vector<LineNode> nodes;
    std::vector<RowRange> ranges;  // of each link
    // See LinkArrays.
    std::vector<uint> end_starts;
    std::vector<uint> end_rows;
    std::vector<uint> island_starts{0};
    std::vector<uint> row_starts{0};
};

// Its lines are straight, between the solids at these poses. Throws Error(ExitCode::bad_input).
LinkTables lay_out_links(const Scene& scene, const std::vector<Pose>& poses);

}  // namespace spume
