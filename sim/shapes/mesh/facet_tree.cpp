#include "sim/shapes/mesh/facet_tree.hpp"

#include <algorithm>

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
    nodes_.push_back({.first_facet = static_cast<real>(facets.size())});
}

void FacetTree::add_node(std::span<Facet> facets) {
    const std::size_t node = nodes_.size();
    const std::size_t first_facet = size();
    nodes_.emplace_back();
    Box box = no_box;
    if (facets.size() <= facets_in_leaf) {
        for (const Facet& facet : facets) {
            for (const Vec3& point : facet.corners) corners_.emplace_back(point, facet.is_sheet ? 1 : 0);
            box = united(box, bounds(facet.corners));
        }
    } else {
        Box middles = no_box;
        for (const Facet& facet : facets) middles = united(middles, {middle_of(facet), middle_of(facet)});
        const Vec3 sides = middles.max - middles.min;
        const int axis = sides.x > std::max(sides.y, sides.z) ? 0 : 1 + static_cast<int>(sides.z > sides.y);
        const std::size_t half = facets.size() / 2;
        std::ranges::nth_element(facets, facets.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [&](const Facet& facet) { return middle_of(facet)[axis]; });
        for (const std::span<Facet> side : {facets.first(half), facets.subspan(half)}) {
            const std::size_t child = nodes_.size();
            add_node(side);
            box = united(box, {nodes_[child].low, nodes_[child].high});
        }
    }
    nodes_[node] = {box.min, static_cast<real>(nodes_.size()), box.max, static_cast<real>(first_facet)};
}

Facets FacetTree::facets() const {
    // Portable code has no arrays of constants.
    return {.nodes = {{const_cast<TreeNode*>(nodes_.data())}},
            .corners = {{const_cast<Corner*>(corners_.data())}},
            .node_count = static_cast<uint>(nodes_.size() - 1)};
}

}  // namespace spume::mesh
