#include "sim/geometry/body.hpp"

namespace spume::geometry {
namespace {

// Taken from the corners, which have a depth in 2D.
void describe(const Box& /*box*/, Barrier& barrier, std::vector<real4>& /*vertices*/) {
    barrier.kind = box_barrier;
    barrier.a = (barrier.low + barrier.high) / 2.0;
    barrier.b = real4(Vec3(barrier.high - barrier.low) / 2.0 - barrier.shell, 0);
}

void describe(const Sphere& sphere, Barrier& barrier, std::vector<real4>& /*vertices*/) {
    barrier.kind = sphere_barrier;
    barrier.a = real4(sphere.center, 0);
    barrier.radius = sphere.radius;
}

void describe(const Cylinder& cylinder, Barrier& barrier, std::vector<real4>& /*vertices*/) {
    barrier.kind = cylinder_barrier;
    barrier.a = real4(cylinder.start, 0);
    barrier.b = real4(cylinder.end, 0);
    barrier.radius = cylinder.radius;
}

void describe(const Polygon& polygon, Barrier& barrier, std::vector<real4>& vertices) {
    barrier.kind = polygon_barrier;
    barrier.a = real4(0, polygon.vertices.size(), 0, 0);
    for (const glm::dvec2& vertex : polygon.vertices) vertices.emplace_back(vertex, 0, 0);
}

}  // namespace

Body::Body(const Shape& shape, int dimensions, double shell) {
    Box box = grown(bounds(shape, dimensions), shell);
    if (dimensions == 2) {
        // So deep that a face in z is never the nearest one.
        box.max.z = size_of(box).x + size_of(box).y;
        box.min.z = -box.max.z;
    }
    barrier_.low = real4(box.min, 0);
    barrier_.high = real4(box.max, 0);
    barrier_.shell = shell;
    std::visit([&](const auto& kind) { describe(kind, barrier_, vertices_); }, shape);
}

real4 Body::direction_and_distance(const Vec3& point) const {
    // Portable code has no arrays of constants.
    return barrier_distance(barrier_, Real4Array{{const_cast<real4*>(vertices_.data())}}, point);
}

void Body::append_to(Barriers& barriers) const {
    Barrier& added = barriers.pieces.emplace_back(barrier_);
    if (!vertices_.empty()) added.a.x = static_cast<real>(barriers.vertices.size());
    barriers.vertices.insert(barriers.vertices.end(), vertices_.begin(), vertices_.end());
}

}  // namespace spume::geometry
