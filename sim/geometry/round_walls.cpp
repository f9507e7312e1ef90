// The walls of discs, spheres and cylinders: rings of particles about an axis. Each ring holds as many
// particles as the volume it stands for.
#include <algorithm>
#include <cstdint>
#include <numbers>

#include "sim/core/vectors.hpp"
#include "sim/geometry/walls.hpp"

namespace spume::geometry {
namespace {

using std::numbers::pi;

Interval around(double middle, double half_width) {
    return {middle - half_width, middle + half_width};
}

// Places rings about an axis. It sees the layout's reach as a ball, and skips what cannot lie in that.
class Lathe {
  public:
    Lathe(const Vec3& base, const Vec3& axis, const Layout& layout)
        : base_(base),
          axis_(axis),
          across_(perpendicular_to(axis)),
          sideways_(glm::cross(axis, across_)),
          ball_radius_(glm::length(size_of(layout.reach)) / 2 + layout.spacing) {
        const Vec3 offset = centre_of(layout.reach) - base;
        ball_ = {glm::dot(offset, across_), glm::dot(offset, sideways_), glm::dot(offset, axis)};
    }

    // The values that points in the ball can have.
    Interval heights() const { return around(ball_.z, ball_radius_); }
    Interval radii() const { return around(std::hypot(ball_.x, ball_.y), ball_radius_); }
    Interval distances_from_base() const { return around(glm::length(ball_), ball_radius_); }
    Interval angles_from_axis() const { return angles_towards({ball_.z, std::hypot(ball_.x, ball_.y)}); }

    // `particles` is the ring's volume over one particle's.
    void add_ring(double height, double radius, double particles) {
        const Vec3 centre = base_ + height * axis_;
        const double count = rounded(particles);
        if (count <= 1) {
            points_.push_back(centre);
            return;
        }
        const double step = 2 * pi / count;
        const Interval angles = angles_towards({ball_.x, ball_.y});
        const auto first = static_cast<std::int64_t>(std::ceil(angles.low / step - 0.5 - slack));
        const auto visible =
            static_cast<std::int64_t>(std::min(count, (angles.high - angles.low) / step + 2));
        for (std::int64_t index = first; index < first + visible; ++index) {
            const double angle = (static_cast<double>(index) + 0.5) * step;
            points_.push_back(centre + radius * (std::cos(angle) * across_ + std::sin(angle) * sideways_));
        }
    }

    std::vector<Vec3> take_points() { return std::move(points_); }

  private:
    // The directions that meet the ball, in a plane where its centre is at `centre`.
    Interval angles_towards(const glm::dvec2& centre) const {
        if (glm::length(centre) <= ball_radius_) return around(0, pi);
        return around(std::atan2(centre.y, centre.x), std::asin(ball_radius_ / glm::length(centre)));
    }

    Vec3 base_;
    Vec3 axis_;
    Vec3 across_;
    Vec3 sideways_;
    double ball_radius_;
    Vec3 ball_{0};  // its centre along across_, sideways_ and axis_
    std::vector<Vec3> points_;
};

Ruler with_walls(const Ruler& ruler, int low_layers, int high_layers, const Solid& solid) {
    return solid.container ? ruler.with_walls_outside(low_layers, high_layers)
                           : ruler.with_walls_inside(low_layers, high_layers);
}

std::vector<Cell> radial_cells(double radius, const Interval& wanted, const Solid& solid,
                               const Layout& layout) {
    const Ruler ruler(0, std::max(radius, layout.spacing / 2), layout.spacing);
    return with_walls(ruler, 0, layout.wall_layers, solid).cells(wanted.low, wanted.high);
}

// The area of an annulus, in square spacings.
double annulus(const Cell& radial, double spacing) {
    return 2 * pi * radial.centre * radial.width / (spacing * spacing);
}

// Circles of latitude, a spacing apart.
void add_spherical_layer(const Cell& radial, double spacing, Lathe& lathe) {
    const double radius = radial.centre;
    const double particles =
        pi * radial.width * (4 * radius * radius + radial.width * radial.width / 3) / std::pow(spacing, 3);
    const Interval wanted = lathe.angles_from_axis();
    for (const Cell& band : Ruler(0, pi, spacing / radius).cells(wanted.low, wanted.high)) {
        const double share = std::sin(band.centre) * std::sin(band.width / 2);
        lathe.add_ring(radius * std::cos(band.centre), radius * std::sin(band.centre), share * particles);
    }
}

}  // namespace

std::vector<Vec3> wall_points(const Sphere& sphere, const PlacedSolid& placed, const Layout& layout) {
    Lathe lathe(sphere.center, {0, 0, 1}, layout);
    const auto cells = radial_cells(sphere.radius, lathe.distances_from_base(), placed.solid, layout);
    for (const Cell& radial : wall_cells_among(cells)) {
        if (layout.dimensions == 2) {
            lathe.add_ring(0, radial.centre, annulus(radial, layout.spacing));
        } else {
            add_spherical_layer(radial, layout.spacing, lathe);
        }
    }
    return lathe.take_points();
}

std::vector<Vec3> wall_points(const Cylinder& cylinder, const PlacedSolid& placed, const Layout& layout) {
    Lathe lathe((cylinder.start + cylinder.end) / 2.0, glm::normalize(cylinder.end - cylinder.start), layout);
    const std::vector<Cell> cap = radial_cells(cylinder.radius, lathe.radii(), placed.solid, layout);
    const std::vector<Cell> side = wall_cells_among(cap);
    const double height = std::max(glm::distance(cylinder.start, cylinder.end), layout.spacing);
    const Ruler axis = with_walls(Ruler(-height / 2, height / 2, layout.spacing), layout.wall_layers,
                                  layout.wall_layers, placed.solid);
    for (const Cell& slice : axis.cells(lathe.heights().low, lathe.heights().high)) {
        for (const Cell& radial : slice.in_wall ? cap : side) {
            lathe.add_ring(slice.centre, radial.centre,
                           annulus(radial, layout.spacing) * slice.width / layout.spacing);
        }
    }
    // A container's shell is rounded at its rims, where the rings are not.
    std::vector<Vec3> points = lathe.take_points();
    if (placed.solid.container) {
        std::erase_if(points,
                      [&](const Vec3& point) { return placed.depth(point) > layout.wall_thickness(); });
    }
    return points;
}

}  // namespace spume::geometry
