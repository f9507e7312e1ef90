#include "sim/shapes/mesh/facet_tree.hpp"

#include <algorithm>
#include <glm/mat3x3.hpp>

namespace spume::mesh {
namespace {

constexpr std::size_t facets_in_leaf = 4;

Vec3 middle_of(const FacetTree::Facet& facet) {
    return (facet.corners[0] + facet.corners[1] + facet.corners[2]) / 3.0;
}

}  // namespace

FacetTree::FacetTree(std::vector<Facet> facets) {
    corners_.reserve(3 * facets.size());
    if (!facets.empty()) add_node(facets);
    nodes_.insert(nodes_.end(), 2, real4(0, 0, 0, facets.size()));
}

void FacetTree::add_node(std::span<Facet> facets) {
    const std::size_t node = nodes_.size();
    const std::size_t first_facet = corners_.size() / 3;
    nodes_.resize(node + 2);
    Box box = no_box;
    if (facets.size() <= facets_in_leaf) {
        for (const Facet& facet : facets) {
            for (const Vec3& corner : facet.corners) corners_.emplace_back(corner, facet.is_sheet ? 1 : 0);
            box = united(box, bounds(facet.corners));
        }
    } else {
        Box middles = no_box;
        for (const Facet& facet : facets) middles = united(middles, {middle_of(facet), middle_of(facet)});
        const Vec3 size = middles.max - middles.min;
        const int axis = size.x > std::max(size.y, size.z) ? 0 : 1 + static_cast<int>(size.z > size.y);
        const std::size_t half = facets.size() / 2;
        std::ranges::nth_element(facets, facets.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [&](const Facet& facet) { return middle_of(facet)[axis]; });
        for (const std::span<Facet> side : {facets.first(half), facets.subspan(half)}) {
            const std::size_t child = nodes_.size();
            add_node(side);
            box = united(box, {Vec3(nodes_[child]), Vec3(nodes_[child + 1])});
        }
    }
    const std::size_t next_node = nodes_.size() / 2;
    nodes_[node] = real4(box.min, next_node);
    nodes_[node + 1] = real4(box.max, first_facet);
}

Facets FacetTree::facets() const {
    // Portable code has no arrays of constants.
    return {.nodes = {{const_cast<real4*>(nodes_.data())}},
            .corners = {{const_cast<real4*>(corners_.data())}},
            .node_count = static_cast<uint>(nodes_.size() / 2 - 1)};
}

Vec3 FacetTree::normal(uint facet) const {
    const real4* corners = &corners_[std::size_t{3} * facet];
    return glm::normalize(glm::cross(Vec3(corners[1] - corners[0]), Vec3(corners[2] - corners[0])));
}

void FacetTree::cast(const Vec3& start, const Vec3& direction, double length,
                     const std::function<void(uint, double)>& visit) const {
    const Facets tree = facets();
    const Vec3 slowness = 1.0 / glm::mix(direction, Vec3(1e-100), glm::equal(direction, Vec3(0)));
    for (uint node = 0; node < tree.node_count; ++node) {
        const Vec3 to_low = (Vec3(node_corner(tree, node, 0)) - start) * slowness;
        const Vec3 to_high = (Vec3(node_corner(tree, node, 1)) - start) * slowness;
        const auto next = static_cast<uint>(node_corner(tree, node, 0).w);
        if (std::max(largest_of(glm::min(to_low, to_high)), 0.0) >
            std::min(least_of(glm::max(to_low, to_high)), length)) {
            node = next - 1;
            continue;
        }
        for (uint facet = first_facet_of(tree, node); facet < first_facet_of(tree, node + 1); ++facet) {
            const real4* corners = &corners_[std::size_t{3} * facet];
            const Vec3 a = Vec3(corners[0]) - start;
            const Vec3 b = Vec3(corners[1]) - start;
            const Vec3 c = Vec3(corners[2]) - start;
            // Two facets give their common edge opposite signs, so no ray slips between them.
            const Vec3 turns = direction * glm::dmat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b));
            if (least_of(turns) < 0 && largest_of(turns) > 0) continue;
            const double distance = glm::dot(a, glm::cross(b, c)) / (turns.x + turns.y + turns.z);
            if (distance > 0 && distance < length) visit(facet, distance);
        }
    }
}

}  // namespace spume::mesh
