// The walls of polygons: each layer is the curve of points at its depth, with particles spread evenly
// between that curve's corners.
#include <algorithm>

#include "sim/geometry/walls.hpp"
#include "sim/shapes/point_grid.hpp"

namespace spume::geometry {
namespace {

constexpr double traces_per_spacing = 16;
constexpr double wall_separation = 0.7;  // spacings
constexpr double corner_cosine = 0.75;   // a sharper turn than this is a corner

using Path = std::vector<Vec3>;

std::size_t steps_over(double length, double step) {
    return static_cast<std::size_t>(std::max(rounded(length / step), 1.0));
}

double share(std::size_t part, std::size_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
}

// Follows the curve at one depth, as paths that end at its corners and wherever the solid is too thin.
class LayerTracer {
  public:
    LayerTracer(const PlacedSolid& placed, double depth, double spacing)
        : placed_(placed), depth_(depth), spacing_(spacing) {}

    void follow(const Edge& edge) {
        const std::size_t steps = steps_over(edge.length(), spacing_ / traces_per_spacing);
        for (std::size_t i = 0; i <= steps; ++i) visit(edge.at(share(i, steps)), edge.behind);
    }

    // Where the solid wraps around a vertex, the curve is an arc. Elsewhere the arc is too shallow to count.
    void turn(const Edge& from, const Edge& to) {
        const double angle =
            std::atan2(glm::cross(from.behind, to.behind).z, glm::dot(from.behind, to.behind));
        const Vec3 left{-from.behind.y, from.behind.x, 0};
        const std::size_t steps = steps_over(std::abs(angle) * depth_, spacing_ / traces_per_spacing);
        for (std::size_t i = 1; i < steps; ++i) {
            const double turned = angle * share(i, steps);
            visit(from.end, std::cos(turned) * from.behind + std::sin(turned) * left);
        }
    }

    const std::vector<Path>& paths() const { return paths_; }

  private:
    void visit(const Vec3& on_surface, const Vec3& behind) {
        const Vec3 point = on_surface + depth_ * behind;
        if (placed_.depth(point) < depth_ - slack * spacing_) return;
        const bool continues = !paths_.empty() &&
                               glm::distance(point, paths_.back().back()) < 0.3 * spacing_ &&
                               glm::dot(behind, last_behind_) > corner_cosine;
        (continues ? paths_.back() : paths_.emplace_back()).push_back(point);
        last_behind_ = behind;
    }

    const PlacedSolid& placed_;
    double depth_;
    double spacing_;
    std::vector<Path> paths_;
    Vec3 last_behind_{0};
};

void add_unless_crowded(const Vec3& point, PointGrid& particles) {
    if (!particles.any_near(point)) particles.add(point);
}

// Both ends get a particle.
void spread_along(const Path& path, double spacing, PointGrid& particles) {
    std::vector<double> travelled{0};
    for (std::size_t i = 1; i < path.size(); ++i) {
        travelled.push_back(travelled.back() + glm::distance(path[i - 1], path[i]));
    }
    add_unless_crowded(path.front(), particles);
    add_unless_crowded(path.back(), particles);
    const std::size_t steps = steps_over(travelled.back(), spacing);
    for (std::size_t step = 1; step < steps; ++step) {
        const double target = travelled.back() * share(step, steps);
        const auto next = std::ranges::upper_bound(travelled, target) - travelled.begin();
        const double between = (target - travelled[next - 1]) / (travelled[next] - travelled[next - 1]);
        add_unless_crowded(glm::mix(path[next - 1], path[next], between), particles);
    }
}

// How far one can go along `behind`, up to the wall's thickness, before another surface is nearer.
double depth_of_middle(const Vec3& on_surface, const Vec3& behind, const PlacedSolid& placed,
                       const Layout& layout) {
    const auto is_before_middle = [&](double depth) {
        return placed.depth(on_surface + depth * behind) > depth - slack * layout.spacing;
    };
    double before = 0;
    double after = layout.wall_thickness();
    if (is_before_middle(after)) return after;
    while (after - before > slack * layout.spacing) {
        const double between = (before + after) / 2;
        (is_before_middle(between) ? before : after) = between;
    }
    return before;
}

// Layers from two sides may leave room for one more between them, and a thin part has no layer yet.
void fill_middle(const Edge& edge, const PlacedSolid& placed, const Layout& layout, PointGrid& particles) {
    const std::size_t steps = steps_over(edge.length(), layout.spacing);
    for (std::size_t i = 0; i < steps; ++i) {
        const Vec3 on_surface = edge.at(share(2 * i + 1, 2 * steps));
        const double depth = depth_of_middle(on_surface, edge.behind, placed, layout);
        const double layers_across = rounded(2 * depth / layout.spacing);
        if (layers_across == 0 || std::fmod(layers_across, 2) == 1) {
            add_unless_crowded(on_surface + depth * edge.behind, particles);
        }
    }
}

}  // namespace

std::vector<Edge> edges_in_reach(const Polygon& polygon, const Solid& solid, const Layout& layout) {
    const Box window = grown(layout.reach, layout.wall_thickness());
    std::vector<Edge> edges;
    for (std::size_t i = 0; i < polygon.vertices.size(); ++i) {
        const Vec3 start(polygon.vertices[i], 0);
        const Vec3 along = Vec3(polygon.vertices[(i + 1) % polygon.vertices.size()], 0) - start;
        if (!overlap(window, {glm::min(start, start + along), glm::max(start, start + along)})) continue;
        double enters = 0;
        double leaves = 1;
        for (int axis = 0; axis < 2; ++axis) {
            if (along[axis] == 0) continue;
            const double at_min = (window.min[axis] - start[axis]) / along[axis];
            const double at_max = (window.max[axis] - start[axis]) / along[axis];
            enters = std::max(enters, std::min(at_min, at_max));
            leaves = std::min(leaves, std::max(at_min, at_max));
        }
        if (enters >= leaves) continue;
        const Vec3 left = glm::normalize(Vec3(-along.y, along.x, 0));
        edges.push_back({start + enters * along, start + leaves * along, solid.container ? -left : left});
    }
    return edges;
}

std::vector<Vec3> wall_points(const Polygon& polygon, const PlacedSolid& placed, const Layout& layout) {
    const std::vector<Edge> edges = edges_in_reach(polygon, placed.solid, layout);
    PointGrid particles(layout.just_under(wall_separation));
    for (int layer = 0; layer < layout.wall_layers; ++layer) {
        LayerTracer tracer(placed, (layer + 0.5) * layout.spacing, layout.spacing);
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const Edge& next = edges[(i + 1) % edges.size()];
            tracer.follow(edges[i]);
            if (glm::distance(edges[i].end, next.start) < slack * layout.spacing) tracer.turn(edges[i], next);
        }
        for (const Path& path : tracer.paths()) spread_along(path, layout.spacing, particles);
    }
    for (const Edge& edge : edges) fill_middle(edge, placed, layout, particles);
    return particles.points();
}

}  // namespace spume::geometry
