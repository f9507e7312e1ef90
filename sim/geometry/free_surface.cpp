#include "sim/geometry/free_surface.hpp"

#include <algorithm>

namespace spume::geometry {

bool has_free_surface(const Layout& layout) {
    std::vector<Body> filled = layout.barriers;
    for (const Shape& fluid : layout.fluids) filled.emplace_back(fluid, layout.dimensions);
    const auto is_air = [&](const Vec3& point) {
        const auto holds = [&](const Body& body) { return body.is_within(0.25 * layout.spacing, point); };
        // Behind a container's wall there is no air either, unless it is another container's.
        const bool is_inside = layout.interiors.empty() || std::ranges::any_of(layout.interiors, holds);
        return is_inside && std::ranges::none_of(filled, holds);
    };

    constexpr int points = 18;
    for (const Shape& fluid : layout.fluids) {
        Box box = bounds(grown(bounds(fluid, layout.dimensions), layout.spacing / 2), layout.dimensions);
        const Box cell = intersection(box, layout.domain);
        box = {glm::mix(box.min, cell.min, layout.periodic), glm::mix(box.max, cell.max, layout.periodic)};
        for (int index = 0; index < points * points * (layout.dimensions == 3 ? points : 1); ++index) {
            const glm::ivec3 place(index % points, index / points % points, index / (points * points));
            if (is_air(glm::mix(box.min, box.max, Vec3(place) / (points - 1.0)))) return true;
        }
    }
    return false;
}

}  // namespace spume::geometry
