#include "sim/analysis/walls/wall_sites.hpp"

#include <tbb/parallel_for.h>

#include <map>

#include "sim/geometry/fine_surface.hpp"
#include "sim/scene/body_order.hpp"
#include "sim/shapes/point_grid.hpp"

namespace spume {
namespace {

// Spacings. Every point of a fine triangle is this near to one of its corners.
constexpr double stencil_radius = 0.65 * geometry::longest_fine_edge;

// The wall elements, as drawn.
struct DrawnWalls {
    DrawnWalls(const Scene& scene, const DeviceState& state) : grid(stencil_radius * scene.spacing) {
        const Sizes& sizes = state.sizes();
        const auto download = [&](auto array) { return state.memory().download(array, sizes.walls); };
        const std::vector<Place> places = download(state.fields().wall_place);
        const std::vector<Face> faces = download(state.fields().wall_face);
        const std::vector<BodyWall> of_bodies =
            state.memory().download(state.arguments().bodies.walls, sizes.walls - sizes.first_body_wall);
        const BodyOrder order(scene);
        for (uint element = 0; element < sizes.walls; ++element) {
            const BodyWall* drawn =
                element < sizes.first_body_wall ? nullptr : &of_bodies[element - sizes.first_body_wall];
            const auto body = drawn != nullptr ? static_cast<uint>(drawn->body) + 1 : 0;
            grid.add(drawn != nullptr ? scene.solids[order.solids[body - 1]].center + drawn->arm
                                      : scene.origin() + places[element].position);
            // An inlet's piston faces no way, and so belongs to no site.
            normals.push_back((1 - faces[element].is_one_sided) *
                              (drawn != nullptr ? drawn->normal : faces[element].normal));
            areas.push_back(places[element].area);
            bodies.push_back(body);
        }
        if (sizes.has(feature_overlaps)) areas = download(state.fields().wall_area);
    }

    geometry::PointGrid grid;
    std::vector<Vec3> normals;
    std::vector<double> areas;
    std::vector<uint> bodies;  // 1 + the index, or 0
};

void find_stencil(WallSite& site, const DrawnWalls& walls, uint body, double spacing) {
    walls.grid.any_near(site.position, [&](std::size_t element) {
        const Vec3 offset = walls.grid.points()[element] - site.position;
        if (walls.bodies[element] == body && glm::dot(walls.normals[element], site.normal) > 0.5 &&
            std::abs(glm::dot(offset, site.normal)) < 0.5 * spacing)
            site.stencil.emplace_back(element, 1.001 - glm::length(offset) / (stencil_radius * spacing));
        return false;
    });
}

std::optional<uint> solid_at(const Vec3& point, const geometry::Layout& layout) {
    for (const geometry::PlacedSolid& placed : layout.solids) {
        const auto holds = [&](const geometry::Body& piece) {
            return piece.is_within(0.2 * layout.spacing, point - layout.origin);
        };
        if (!placed.solid.moves() && std::ranges::any_of(placed.pieces, holds)) return placed.index;
    }
    return std::nullopt;
}

// One for those of the elements that share a cell, and face much the same way.
std::vector<WallSite> sites_among(const std::vector<uint>& elements, const DrawnWalls& walls,
                                  const Scene& scene, const geometry::Layout& layout) {
    std::map<std::array<double, 7>, WallSite> cells;
    for (const uint element : elements) {
        const Vec3& point = walls.grid.points()[element];
        const Vec3 cell = glm::floor(point / (geometry::longest_fine_edge * scene.spacing) + 0.01);
        const Vec3 way = glm::round(walls.normals[element]);
        WallSite& site = cells[{1.0 * walls.bodies[element], cell.x, cell.y, cell.z, way.x, way.y, way.z}];
        site.position += walls.areas[element] * point;
        site.normal += walls.normals[element];
        site.area += walls.areas[element];
        site.stencil.emplace_back(element, walls.areas[element]);
    }
    const BodyOrder order(scene);
    std::vector<WallSite> sites;
    for (auto& [key, site] : cells) {
        const uint element = site.stencil.front().first;
        const uint body = walls.bodies[element];
        const std::optional<uint> solid = body > 0 ? std::optional<uint>(order.solids[body - 1])
                                                   : solid_at(walls.grid.points()[element], layout);
        if (!solid || site.area == 0) continue;
        site.position /= site.area;
        site.normal = glm::normalize(site.normal);
        site.solid = *solid;
        sites.push_back(std::move(site));
    }
    return sites;
}

}  // namespace

WallSites wall_sites_of(const Scene& scene, const geometry::Layout& layout, const DeviceState& state) {
    const DrawnWalls walls(scene, state);
    const BodyOrder order(scene);
    std::vector<WallSite> sites;
    SolidsFrame drawn =
        geometry::fine_solids(scene, geometry::grown(bounds(walls.grid.points()), scene.spacing));
    for (uint vertex = 0; const Vec3& area : geometry::vertex_areas(drawn, scene.dimensions)) {
        if (glm::length(area) > 0)
            sites.push_back({drawn.surface.vertices[vertex], glm::normalize(area), glm::length(area),
                             drawn.solid[vertex], vertex});
        ++vertex;
    }
    tbb::parallel_for(std::size_t{0}, sites.size(), [&](std::size_t index) {
        find_stencil(sites[index], walls, order.number_of(sites[index].solid), scene.spacing);
    });
    std::erase_if(sites, [](const WallSite& site) { return site.stencil.empty(); });

    std::vector<bool> is_shown(walls.areas.size());
    for (const WallSite& site : sites) {
        for (const auto& [element, weight] : site.stencil) is_shown[element] = true;
    }
    std::vector<uint> left_out;
    for (uint element = 0; element < is_shown.size(); ++element) {
        if (!is_shown[element] && walls.normals[element] != Vec3(0)) left_out.push_back(element);
    }
    std::ranges::move(sites_among(left_out, walls, scene, layout), std::back_inserter(sites));

    for (WallSite& site : sites) {
        site.nearest =
            std::ranges::max(site.stencil, {}, [](const auto& entry) { return entry.second; }).first;
        if (order.number_of(site.solid) == 0) decltype(site.stencil)().swap(site.stencil);
        float sum = 0;
        for (const auto& [element, weight] : site.stencil) sum += weight;
        for (auto& [element, weight] : site.stencil) weight /= sum;
    }
    return {std::move(drawn),
            std::move(sites),
            {walls.normals.begin() + state.sizes().first_body_wall, walls.normals.end()}};
}

}  // namespace spume
