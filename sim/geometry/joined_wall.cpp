#include "sim/geometry/joined_wall.hpp"

#include <algorithm>
#include <numbers>

#include "sim/geometry/surface.hpp"

namespace spume::geometry {
namespace {

// In spacings.
constexpr double touching_gap = 0.02;    // surfaces that are closer than this touch
constexpr double most_sag = 0.02;        // of a facet, from a round surface
constexpr double smallest_cut = 0.5;     // that is sure to be found in a surface
constexpr double finest_facet = 0.0625;  // at the edge of a cut

// A triangle, or in 2D a line, whose last two corners are the same.
using Corners = std::array<Vec3, 3>;

std::vector<Corners> facets_of_container(const Solid& solid, const Layout& layout) {
    const double radius = largest_of(size_of(bounds(solid.shape, layout.dimensions))) / 2;
    const auto* cylinder = std::get_if<Cylinder>(&solid.shape);
    const double half_segments =
        std::numbers::pi / 2 *
        std::sqrt((cylinder != nullptr ? cylinder->radius : radius) / (2 * most_sag * layout.spacing));
    const uint segments = 2 * static_cast<uint>(std::clamp(half_segments, 8.0, 256.0));
    std::vector<Corners> facets;
    if (layout.dimensions == 3) {
        const auto [points, triangles] = surface_of(solid, 3, segments);
        for (const auto& [a, b, c] : triangles) facets.push_back({points[a], points[b], points[c]});
        return facets;
    }
    constexpr std::array<std::size_t, 4> faces{2, 1, 3, 0};
    for (std::size_t index = 0; const auto& [from, to] : outline_of(solid.shape, segments)) {
        if (!solid.open.at(faces.at(index++ % 4)))
            facets.push_back({Vec3(from, 0), Vec3(to, 0), Vec3(to, 0)});
    }
    return facets;
}

// Halves a facet for as long as the edge of another container crosses it, and keeps the parts that are wall.
class Trimmer {
  public:
    struct Other {
        const Body* interior;
        bool comes_first;  // and so has the surface where the two coincide
    };

    Trimmer(const Body& own, std::vector<Other> others, const Layout& layout)
        : own_(own), others_(std::move(others)), layout_(layout), gap_(touching_gap * layout.spacing) {}

    void add(const Corners& facet) {
        const Vec3 across = layout_.dimensions == 3 ? facet[2] - facet[0] : Vec3(0, 0, 1);
        const Vec3 normal = glm::cross(facet[1] - facet[0], across);
        if (glm::length(normal) == 0) return;
        outward_ = glm::normalize(normal);
        const Vec3 middle = (facet[0] + facet[1] + facet[2]) / 3.0;
        if (own_distance(middle + gap_ * outward_) < own_distance(middle - gap_ * outward_))
            outward_ = -outward_;
        if (is_whole(facet)) keep(facet);
    }

    mesh::FacetTree tree() { return mesh::FacetTree(std::move(kept_)); }

  private:
    double own_distance(const Vec3& point) const {
        return own_.direction_and_distance(point, layout_.spacing).distance;
    }

    bool is_wall(const Vec3& on_facet) const {
        const Vec3 point = on_facet - own_distance(on_facet) * outward_;
        return std::ranges::none_of(others_, [&](const Other& other) {
            return other.interior->is_within(gap_ / 2, other.comes_first ? point : point + gap_ * outward_);
        });
    }

    // If it is not, its parts that are wall have been kept.
    bool is_whole(const Corners& facet) {
        const Box box = bounds(facet);
        const Vec3 middle = (facet[0] + facet[1] + facet[2]) / 3.0;
        const auto edge = [&](int from) { return glm::distance(facet[from], facet[(from + 1) % 3]); };
        const int longest = std::ranges::max({0, 1, 2}, {}, edge);
        const double size = edge(longest);
        const double reach = size + 4 * gap_;
        const auto may_cross = [&](const Other& other) {
            return overlap(grown(box, 4 * gap_), other.interior->extent()) &&
                   std::abs(other.interior->direction_and_distance(middle, 2 * reach).distance) < reach;
        };
        const bool is_kept = is_wall(middle);
        const auto agrees = [&](const Vec3& corner) { return is_wall(corner) == is_kept; };
        if (size < finest_facet * layout_.spacing || !overlap(box, layout_.reach) ||
            std::ranges::none_of(others_, may_cross) ||
            (size < smallest_cut * layout_.spacing && std::ranges::all_of(facet, agrees)))
            return is_kept;

        const Vec3& start = facet[longest];
        const Vec3& end = facet[(longest + 1) % 3];
        const Vec3 half = (start + end) / 2.0;
        const bool is_line = layout_.dimensions == 2;
        const Corners first{start, half, is_line ? half : facet[(longest + 2) % 3]};
        const Corners second{half, end, is_line ? end : facet[(longest + 2) % 3]};
        const bool is_first_whole = is_whole(first);
        const bool is_second_whole = is_whole(second);
        if (is_first_whole != is_second_whole) keep(is_first_whole ? first : second);
        return is_first_whole && is_second_whole;
    }

    // A line becomes a triangle with no width, so that the way to it stays exactly in the plane.
    void keep(Corners facet) {
        if (layout_.dimensions == 2) facet[2] = (facet[0] + facet[1]) / 2.0;
        kept_.push_back({facet, true});
    }

    const Body& own_;
    std::vector<Other> others_;
    const Layout& layout_;
    double gap_;
    Vec3 outward_{0};  // of the facet at hand
    std::vector<mesh::FacetTree::Facet> kept_;
};

Proximity nearer(const Proximity& one, const Proximity& other) {
    return other.distance < one.distance ? other : one;
}

}  // namespace

JoinedWall::JoinedWall(const std::vector<std::size_t>& solids, const Layout& layout)
    : spacing_(layout.spacing), thickness_(layout.wall_thickness()) {
    for (const std::size_t index : solids) {
        const Solid& solid = layout.solids[index].solid;
        members_.push_back(
            {index, Body(solid.shape, layout.dimensions, 0, true), barriers_of(solid, layout)});
        extent_ = united(extent_, grown(members_.back().interior.extent(), thickness_));
    }
    for (Member& member : members_) {
        std::vector<Trimmer::Other> others;
        for (const Member& other : members_) {
            if (&other != &member &&
                overlap(grown(member.interior.extent(), spacing_), other.interior.extent()))
                others.push_back({&other.interior, &other < &member});
        }
        Trimmer trimmer(member.interior, std::move(others), layout);
        for (const Corners& facet : facets_of_container(layout.solids[member.solid].solid, layout))
            trimmer.add(facet);
        member.surface = trimmer.tree();
    }
}

Proximity JoinedWall::direction_and_distance(const Vec3& point, double reach) const {
    reach = std::max(reach, 0.25 * spacing_);
    Proximity to_space(Vec3(0), reach);
    Proximity to_facets = to_space;
    Proximity to_pieces = to_space;
    for (const Member& member : members_) {
        if (!contains(grown(member.interior.extent(), thickness_ + reach), point)) continue;
        to_space = nearer(to_space, member.interior.direction_and_distance(point, reach));
        to_facets = nearer(to_facets, member.surface.nearest(point, reach).way);
    }
    // A container's own surface is exact, unless it has been cut away there.
    if (to_space.distance < touching_gap * spacing_)
        return to_facets.distance + to_space.distance > 0.1 * spacing_ ? to_facets
                                                                       : from_other_side(to_space);
    for (const Member& member : members_) {
        for (const Body& piece : member.pieces) {
            if (contains(grown(piece.extent(), reach), point))
                to_pieces = nearer(to_pieces, piece.direction_and_distance(point, reach));
        }
    }
    // The way out of the wall leads to the nearest space, and not to where a piece has been cut away.
    return to_pieces.distance < -to_space.distance ? from_other_side(to_space) : to_pieces;
}

void JoinedWall::append_to(Barriers& barriers, std::size_t solid) const {
    const Member& member = member_for(solid);
    const auto& [low, high] = member.interior.extent();
    // An open mesh is a sheet, with nothing behind it.
    const int kind = member.interior.is_open_vessel() ? mesh_barrier : joined_barrier;
    append_facets(member.surface, {.low = low, .high = high, .kind = 1.0 * kind}, solid, barriers);
    member.interior.append_as_room(barriers, solid);
}

const JoinedWall::Member& JoinedWall::member_for(std::size_t solid) const {
    return *std::ranges::find(members_, solid, &Member::solid);
}

}  // namespace spume::geometry
