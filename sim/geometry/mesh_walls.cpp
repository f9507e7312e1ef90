// The walls of meshes. A lattice that lines up with no face has the right number of points in each layer of
// the wall. Each is put at its layer's depth, and then they push each other apart along the surface.
#include <tbb/parallel_for.h>

#include <glm/gtc/quaternion.hpp>

#include "sim/geometry/walls.hpp"
#include "sim/shapes/mesh/model.hpp"
#include "sim/shapes/point_grid.hpp"

namespace spume::geometry {
namespace {

// In spacings.
constexpr double push_range = 1.5;
constexpr double furthest_slide = 0.7;

// A point as the surface sees it.
struct Site {
    Vec3 foot{0};    // the nearest point of the surface
    Vec3 behind{0};  // the unit direction into the wall
    double depth = 0;

    Vec3 place() const { return foot + depth * behind; }
};

// In the model's coordinates.
class Wall {
  public:
    Wall(const MeshModel& model, bool is_container, const Layout& layout)
        : model_(model),
          is_container_(is_container),
          spacing_(layout.spacing),
          thickness_(layout.wall_thickness()) {}

    // Where a point of the lattice goes, if it is part of the wall.
    std::optional<Site> site_for(const Vec3& point) const {
        const bool is_inside = model_.encloses(point, is_container_);
        if (is_container_ && is_inside) return std::nullopt;
        const bool is_in_wall = is_inside != is_container_;
        const double reach = is_in_wall ? thickness_ : spacing_ / 2;
        const auto [way, facet] = model_.skin.nearest(point, reach);
        if (way.distance >= reach) return std::nullopt;
        Site site{point - way.distance * way.normal, (is_in_wall ? 1.0 : -1.0) * way.normal,
                  (std::floor(way.distance / spacing_) + 0.5) * spacing_};

        const double facing = glm::dot(way.normal, model_.skin.normal(facet));
        if (is_container_)
            return !model_.skin.is_sheet(facet) || facing > 0.9 ? std::optional(site) : std::nullopt;
        if (is_in_wall) return in_middle_if_thin(site);
        // A thin part takes a whole layer of the lattice, some of it from outside.
        const double across = model_.skin.is_sheet(facet) ? 0 : thickness_at(site, spacing_);
        site.depth = across / 2;
        return std::abs(facing) > 0.999 && 2 * way.distance + across < spacing_ ? std::optional(site)
                                                                                : std::nullopt;
    }

    // The site of the same depth for a point that has moved a little.
    Site settled(const Site& before, const Vec3& point) const {
        const double reach = before.depth + spacing_ / 2;
        const Proximity way = model_.skin.nearest(point, reach).way;
        if (way.distance >= reach) return before;
        // Near an edge, it may have slid out of the wall.
        const bool has_turned = glm::dot(way.normal, before.behind) < 0.9;
        const bool is_out = has_turned && model_.encloses(point, is_container_) == is_container_;
        const Site site{point - way.distance * way.normal, (is_out ? -1.0 : 1.0) * way.normal, before.depth};
        return is_container_ || before.depth == 0 ? site : in_middle_if_thin(site);
    }

    double thickness_at(const Site& site, double most) const {
        const double nudge = slack * spacing_;
        double least = most;
        model_.skin.cast(site.foot + nudge * site.behind, site.behind, most,
                         [&](uint, double distance) { least = std::min(least, distance + nudge); });
        return least;
    }

  private:
    Site in_middle_if_thin(Site site) const {
        site.depth = thickness_at(site, 2 * site.depth) / 2;
        return site;
    }

    const MeshModel& model_;
    bool is_container_;
    double spacing_;
    double thickness_;
};

// Cubes of the turned lattice, which are halved for as long as they come near the surface.
class Quarry {
  public:
    Quarry(const MeshModel& model, const Box& window, const Layout& layout)
        : model_(model), window_(window), spacing_(layout.spacing), thickness_(layout.wall_thickness()) {
        const double span = glm::length(size_of(window)) / spacing_ + 2;
        const double side = std::exp2(std::ceil(std::log2(std::max(span, 1.0 * block_side))));
        if (!is_empty(window)) find_blocks(Vec3(0), side);
    }

    std::size_t blocks() const { return middles_.size(); }

    std::vector<Vec3> points_of(std::size_t block) const {
        std::vector<Vec3> points;
        for (int index = 0; index < block_side * block_side * block_side; ++index) {
            const glm::ivec3 node =
                glm::ivec3(index, index / block_side, index / (block_side * block_side)) % block_side;
            const Vec3 point = place_of(middles_[block] + Vec3(node) - (block_side - 1) / 2.0);
            if (contains(window_, point)) points.push_back(point);
        }
        return points;
    }

  private:
    static constexpr int block_side = 4;

    Vec3 place_of(const Vec3& node) const { return centre_of(window_) + turn_ * (spacing_ * node); }

    void find_blocks(const Vec3& middle, double side) {
        const double radius = std::sqrt(0.75) * side * spacing_;
        const Vec3 place = place_of(middle);
        const Facets tree = model_.skin.facets();
        if (!contains(grown(window_, radius), place) ||
            next_leaf(tree, 0, place, radius + thickness_) == tree.node_count)
            return;
        if (side == block_side) return middles_.push_back(middle);
        for (const Vec3& corner : corners_of({Vec3(-side / 4), Vec3(side / 4)}))
            find_blocks(middle + corner, side / 2);
    }

    const MeshModel& model_;
    Box window_;
    double spacing_;
    double thickness_;
    glm::dmat3 turn_{glm::dquat(Vec3(0.4142136, 0.7320508, 0.2360680))};
    std::vector<Vec3> middles_;
};

std::vector<Site> find_sites(const Wall& wall, const Quarry& quarry) {
    std::vector<std::vector<Site>> found(quarry.blocks());
    tbb::parallel_for(std::size_t{0}, found.size(), [&](std::size_t block) {
        for (const Vec3& point : quarry.points_of(block)) {
            // Near an edge, the first place is too close to the other face.
            if (const auto site = wall.site_for(point))
                found[block].push_back(wall.settled(*site, site->place()));
        }
    });
    std::vector<Site> sites;
    for (const std::vector<Site>& block : found) sites.insert(sites.end(), block.begin(), block.end());
    return sites;
}

std::vector<Vec3> spread_evenly(std::vector<Site> sites, const Wall& wall, double spacing) {
    constexpr int rounds = 4;
    constexpr int pushes_in_round = 6;
    PointGrid grid((push_range + furthest_slide) * spacing);
    for (const Site& site : sites) grid.add(site.place());
    const std::vector<Vec3>& first = grid.points();
    std::vector<std::vector<uint>> neighbours(sites.size());
    const auto for_each_site = [&](auto job) { tbb::parallel_for(std::size_t{0}, sites.size(), job); };
    for_each_site([&](std::size_t i) {
        grid.any_near(first[i], [&](std::size_t j) {
            if (j != i) neighbours[i].push_back(static_cast<uint>(j));
            return false;
        });
    });

    std::vector<Vec3> places = first;
    std::vector<Vec3> pushed = first;
    const auto push = [&](std::size_t i) {
        Vec3 move(0);
        for (const uint j : neighbours[i]) {
            const Vec3 offset = places[i] - places[j];
            const double distance = glm::length(offset) + slack * spacing;
            move += std::pow(std::max(1 - distance / (push_range * spacing), 0.0), 2) / distance * offset;
        }
        const Vec3 slide =
            places[i] - first[i] + 0.6 * spacing * (move - glm::dot(move, sites[i].behind) * sites[i].behind);
        pushed[i] = first[i] + slide / std::max(glm::length(slide) / (furthest_slide * spacing), 1.0);
    };
    for (int round = 0; round < rounds; ++round) {
        for (int count = 0; count < pushes_in_round; ++count) {
            for_each_site(push);
            places.swap(pushed);
        }
        for_each_site(
            [&](std::size_t i) { places[i] = (sites[i] = wall.settled(sites[i], places[i])).place(); });
    }
    return places;
}

}  // namespace

std::vector<Vec3> wall_points(const Mesh& mesh, const PlacedSolid& placed, const Layout& layout) {
    const MeshModel& model = *mesh.model;
    const Wall wall(model, placed.solid.container, layout);
    const Box reach =
        grown({layout.reach.min - mesh.middle, layout.reach.max - mesh.middle}, 3 * layout.spacing);
    const Quarry quarry(model, intersection(grown(model.box, layout.wall_thickness()), reach), layout);
    std::vector<Vec3> points = spread_evenly(find_sites(wall, quarry), wall, layout.spacing);
    for (Vec3& point : points) point += mesh.middle;
    return points;
}

// Beside a sharp edge every solid is thin, so only opposite faces that are near to parallel count.
std::optional<Vec3> thin_place(const Mesh& mesh, const Layout& layout) {
    constexpr std::size_t samples = 200'000;
    const mesh::FacetTree& skin = mesh.model->skin;
    const std::size_t facets = skin.size();
    const double nudge = slack * layout.spacing;
    for (uint facet = 0; facet < facets; facet += static_cast<uint>(facets / samples + 1)) {
        const Vec3 middle = skin.middle(facet);
        const Vec3 normal = skin.normal(facet);
        bool is_thin = skin.is_sheet(facet) && mesh.model->has_opening;
        skin.cast(middle - nudge * normal, -normal, layout.just_under(0.99), [&](uint other, double) {
            is_thin = is_thin || glm::dot(skin.normal(other), normal) < -0.98;
        });
        if (is_thin) return mesh.middle + middle;
    }
    return std::nullopt;
}

}  // namespace spume::geometry
