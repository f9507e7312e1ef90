// How much of a height probe's column stands over the containers.
#include <algorithm>

#include "sim/geometry/geometry.hpp"
#include "sim/geometry/layout.hpp"
#include "sim/physics/kernel.h"

namespace spume {
namespace {

// Even, so that a wall through the foot has half of the samples on each side.
constexpr int samples_across = 96;

// Whether the vertical line through `point` meets a container's interior.
bool stands_over(const geometry::Body& interior, Vec3 point, const geometry::Layout& layout) {
    const double tolerance = geometry::slack * layout.spacing;
    point[layout.dimensions - 1] = interior.extent().min[layout.dimensions - 1];
    if (!geometry::contains(geometry::grown(interior.extent(), tolerance), point)) return false;
    // A connected shape in 2D covers all of its extent in x.
    return layout.dimensions == 2 || interior.meets_vertical(point, tolerance);
}

// From -1 to 1.
double sample_offset(int index, int count) {
    return (2.0 * index + 1) / count - 1;
}

}  // namespace

double open_share_of_column(const Scene& scene, const Vec3& foot) {
    const geometry::Layout layout(scene);
    const auto is_over_container = [&](const Vec3& offset) {
        const Vec3 point = foot - layout.origin + offset * scene.support_radius();
        return std::ranges::any_of(layout.interiors, [&](const geometry::Body& interior) {
            return stands_over(interior, point, layout);
        });
    };
    if (!is_over_container(Vec3(0))) return 1;

    const int rows = scene.dimensions == 3 ? samples_across : 1;
    double open = 0;
    double total = 0;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < samples_across; ++column) {
            const Vec3 offset{sample_offset(column, samples_across), sample_offset(row, rows), 0};
            const double weight = wendland_shape(glm::length(offset));
            total += weight;
            if (is_over_container(offset)) open += weight;
        }
    }
    // A container that slips between the samples must not give a probe a divisor of zero.
    return open > 0 ? open / total : 1;
}

}  // namespace spume
