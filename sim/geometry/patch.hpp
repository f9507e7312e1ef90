#pragma once

#include <array>

#include "sim/shapes/boxes.hpp"

namespace spume::geometry {

// A flat, convex piece of a surface. In 2D it is a line, of two corners.
struct Patch {
    static constexpr int most_corners = 12;

    std::array<Vec3, most_corners> corners{};
    int count = 0;
    Vec3 normal{0};  // into the fluid

    Box box() const { return bounds(std::span(corners).first(count)); }
    // Its area, and its centre times that.
    std::pair<double, Vec3> moments() const;
    Patch flipped() const { return {corners, count, -normal}; }

    // The part whose corners `has` accepts. crossing(inside, outside) gives the point between two where that
    // ends.
    template <class Has, class Crossing>
    Patch clipped(Has has, Crossing crossing) const {
        std::array<bool, most_corners> is_in{};
        for (int corner = 0; corner < count; ++corner) is_in[corner] = has(corners[corner]);
        Patch part{.normal = normal};
        const auto add = [&](const Vec3& point) {
            if (part.count < most_corners) part.corners[part.count++] = point;
        };
        for (int from = 0; from < count; ++from) {
            const int to = (from + 1) % count;
            if (is_in[from]) add(corners[from]);
            if (is_in[from] == is_in[to] || (count == 2 && from == 1)) continue;
            add(is_in[from] ? crossing(corners[from], corners[to]) : crossing(corners[to], corners[from]));
        }
        return part;
    }
    // The part at or below a coordinate if `side` is -1, and at or above it if it is 1.
    Patch beyond(int axis, double coordinate, double side) const;
    Patch within(const Box& box, int dimensions) const;
};

}  // namespace spume::geometry
