// Each surface is split where another crosses it, and the pieces that bound what is left are kept. They meet
// without a gap, which is all that a mesh needs to tell its inside.
#include "sim/geometry/carving.hpp"

#include <numbers>

#include "sim/geometry/body.hpp"
#include "sim/geometry/patch.hpp"
#include "sim/geometry/surface.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume::geometry {
namespace {

// Spacings.
constexpr double on_plane = 1e-7;
constexpr double beside_plane = 1e-5;
constexpr double thinnest_plate = 0.01;

std::vector<Patch> patches_of(const Surface& surface, const Vec3& shift = Vec3(0)) {
    std::vector<Patch> patches;
    for (const Triangle& triangle : surface.triangles) {
        const Vec3 area = surface.area_of(triangle);
        const auto corner = [&](int which) { return surface.vertices[triangle.at(which)] + shift; };
        if (glm::length(area) > 0)
            patches.push_back({{corner(0), corner(1), corner(2)}, 3, glm::normalize(area)});
    }
    return patches;
}

// A shape with flat faces alone, so that its patches and its inside agree exactly.
Shape faceted(const Sketch& sketch, int dimensions, double spacing) {
    if (std::holds_alternative<Mesh>(sketch.shape) || std::holds_alternative<Polygon>(sketch.shape))
        return sketch.shape;
    Shape shape = sketch.shape;
    double radius = 0;
    if (auto* box = std::get_if<Box>(&shape)) *box = thickened(*box, thinnest_plate * spacing, dimensions);
    if (const auto* sphere = std::get_if<Sphere>(&shape)) radius = sphere->radius;
    if (const auto* cylinder = std::get_if<Cylinder>(&shape)) radius = cylinder->radius;
    Surface surface =
        surface_of({.shape = shape}, dimensions, std::min(segments_for(radius, dimensions, spacing), 512U));
    for (Vec3& vertex : surface.vertices) vertex = turned(vertex, sketch, dimensions);
    if (dimensions == 2) return Polygon{{surface.vertices.begin(), surface.vertices.end()}};
    const Box box = bounds(surface.vertices);
    return mesh_of(std::make_shared<MeshModel>(std::move(surface), box));
}

struct Operand {
    Operand(const Shape& flat_faced, int dimensions) : body(flat_faced, dimensions) {
        if (const auto* mesh = std::get_if<Mesh>(&flat_faced))
            faces = patches_of(mesh->model->surface, mesh->middle);
        for (const auto& [from, to] : dimensions == 2 ? outline_of(flat_faced) : std::vector<Edge>{})
            faces.push_back(
                {{Vec3(from, 0), Vec3(to, 0)}, 2, glm::normalize(Vec3(to.y - from.y, from.x - to.x, 0))});
        std::vector<mesh::FacetTree::Facet> facets;
        facets.reserve(faces.size());
        for (const Patch& face : faces)
            facets.push_back({{face.corners[0], face.corners[1], face.corners[face.count - 1]}});
        tree = mesh::FacetTree(std::move(facets));
    }

    Body body;
    std::vector<Patch> faces;
    mesh::FacetTree tree;
};

Vec3 middle_of(const Patch& patch) {
    Vec3 sum(0);
    for (const Vec3& corner : std::span(patch.corners).first(patch.count)) sum += corner - patch.corners[0];
    return patch.corners[0] + sum / static_cast<double>(patch.count);
}

class Carver {
  public:
    // The first is the one that the others are taken out of.
    Carver(std::vector<Operand> operands, double spacing)
        : operands_(std::move(operands)), spacing_(spacing) {}

    // Of the first operand's surface, or of its area in 2D.
    std::vector<Patch> left_of(const std::vector<Patch>& patches) const {
        return kept(patches, 0, [&](const Vec3& /*before*/, const Vec3& behind) {
            return !is_cut(behind, operands_.size(), 0);
        });
    }

    std::vector<Patch> surface(bool with_cut_faces) const {
        std::vector<Patch> all = left_of(operands_[0].faces);
        for (std::size_t cutter = 1; with_cut_faces && cutter < operands_.size(); ++cutter) {
            const Body& whole = operands_[0].body;
            // Where the faces of two cutters coincide, the earlier one has them.
            const auto is_bared = [&](const Vec3& before, const Vec3& behind) {
                return whole.is_within(0, before) && whole.is_within(0, behind) &&
                       !is_cut(before, operands_.size(), cutter) && !is_cut(behind, cutter, cutter);
            };
            for (Patch patch : kept(operands_[cutter].faces, cutter, is_bared)) {
                std::ranges::reverse(std::span(patch.corners).first(patch.count));
                all.push_back(patch.flipped());
            }
        }
        return all;
    }

  private:
    bool is_cut(const Vec3& point, std::size_t end, std::size_t spared) const {
        for (std::size_t cutter = 1; cutter < end; ++cutter) {
            if (cutter != spared && operands_[cutter].body.is_within(0, point)) return true;
        }
        return false;
    }

    // The pieces for which keeps(a point just before, one just behind) holds.
    template <class Keeps>
    std::vector<Patch> kept(const std::vector<Patch>& patches, std::size_t owner, Keeps keeps) const {
        std::vector<Patch> pieces;
        for (const Patch& patch : patches) split(patch, faces_near(patch, owner), pieces);
        std::erase_if(pieces, [&](const Patch& piece) {
            const Vec3 step = beside_plane * spacing_ * piece.normal;
            return !keeps(middle_of(piece) + step, middle_of(piece) - step);
        });
        return pieces;
    }

    std::vector<Patch> faces_near(const Patch& patch, std::size_t owner) const {
        const Box box = patch.box();
        const double radius = glm::length(size_of(box)) / 2 + beside_plane * spacing_;
        std::vector<Patch> near;
        for (const Operand& other : operands_) {
            if (&other == &operands_[owner] || !overlap(grown(box, radius), other.body.extent())) continue;
            const Facets tree = other.tree.facets();
            for (uint leaf = next_leaf(tree, 0, centre_of(box), radius); leaf < tree.node_count;
                 leaf = next_leaf(tree, leaf + 1, centre_of(box), radius)) {
                for (uint facet = first_facet_of(tree, leaf); facet < first_facet_of(tree, leaf + 1);
                     ++facet) {
                    const auto at = [&](uint corner) {
                        return other.tree.corners()[3 * facet + corner].position;
                    };
                    const Vec3 third = at(1) == at(2) ? Vec3(0, 0, 1) : at(2) - at(0);
                    near.push_back(
                        {{at(0), at(1), at(2)}, 3, glm::normalize(glm::cross(at(1) - at(0), third))});
                }
            }
        }
        return near;
    }

    static double height_over(const Patch& plane, const Vec3& point) {
        return glm::dot(point - plane.corners[0], plane.normal);
    }

    static bool reaches_both_sides(const Patch& patch, const Patch& plane, double by) {
        const std::span corners = std::span(patch.corners).first(patch.count);
        return std::ranges::any_of(corners,
                                   [&](const Vec3& corner) { return height_over(plane, corner) > by; }) &&
               std::ranges::any_of(corners,
                                   [&](const Vec3& corner) { return height_over(plane, corner) < -by; });
    }

    void split(const Patch& patch, std::vector<Patch> blades, std::vector<Patch>& pieces) const {
        const double tolerance = on_plane * spacing_;
        const Box box = grown(patch.box(), tolerance);
        std::erase_if(blades, [&](const Patch& blade) {
            return !overlap(box, blade.box()) || !reaches_both_sides(patch, blade, tolerance) ||
                   !reaches_both_sides(blade, patch, -tolerance);
        });
        if (blades.empty()) return pieces.push_back(patch);
        if (patch.count == Patch::most_corners) {
            const auto& at = patch.corners;
            split({at, patch.count - 4, patch.normal}, blades, pieces);
            return split({{at[0], at[7], at[8], at[9], at[10], at[11]}, 6, patch.normal}, blades, pieces);
        }
        const Patch blade = blades[blades.size() / 2];
        for (const double side : {-1, 1}) {
            const auto height = [&](const Vec3& point) { return side * height_over(blade, point); };
            const auto crossing = [&](const Vec3& in, const Vec3& out) {
                return in + height(in) / (height(in) - height(out)) * (out - in);
            };
            split(patch.clipped([&](const Vec3& point) { return height(point) > 0; }, crossing), blades,
                  pieces);
        }
    }

    std::vector<Operand> operands_;
    double spacing_;
};

Surface triangles_of(const std::vector<Patch>& patches) {
    Surface surface;
    for (const Patch& patch : patches) {
        const auto first = static_cast<uint>(surface.vertices.size());
        std::ranges::copy(std::span(patch.corners).first(patch.count), std::back_inserter(surface.vertices));
        for (uint last = 2; last < static_cast<uint>(patch.count); ++last)
            surface.triangles.push_back({first, first + last - 1, first + last});
    }
    return surface;
}

Polygon carved_polygon(const Shape& whole, const Carver& carver, double spacing) {
    // Edges must meet exactly, or a ray that tells the inside could slip between two.
    const double grain = std::exp2(std::round(std::log2(beside_plane * spacing)));
    const auto snapped = [&](const Vec3& point) { return grain * glm::round(glm::dvec2(point) / grain); };
    Polygon polygon;
    for (const Patch& edge : carver.surface(true)) {
        const glm::dvec2 from = snapped(edge.corners[0]);
        const glm::dvec2 to = snapped(edge.corners[1]);
        if (from != to) polygon.vertices.insert(polygon.vertices.end(), {from, to});
    }
    const Surface area = triangles_of(carver.left_of(patches_of(surface_of({.shape = whole}, 2))));
    for (const Triangle& triangle : area.triangles) {
        for (const uint corner : triangle) polygon.carved_area.emplace_back(area.vertices[corner]);
    }
    return polygon;
}

Mesh carved_mesh(const Mesh& whole, const Carver& carver, const std::vector<Body>& cutters) {
    const auto& ground_holds = whole.model->ground_holds;
    if (!ground_holds && !whole.model->is_watertight())
        return mesh_of(std::make_shared<MeshModel>(triangles_of(carver.surface(false)), false));
    Surface surface = triangles_of(carver.surface(true));
    const Box extent = ground_holds || surface.vertices.empty() ? bounds(whole, 3) : bounds(surface.vertices);
    const auto model = std::make_shared<MeshModel>(std::move(surface), extent);
    if (ground_holds) {
        model->ground_holds = [ground_holds, cutters](const Vec3& point) {
            return ground_holds(point) && std::ranges::none_of(cutters, [&](const Body& cutter) {
                       return cutter.is_within(0, point);
                   });
        };
    }
    return mesh_of(model);
}

}  // namespace

Vec3 turned(const Vec3& point, const Sketch& sketch, int dimensions) {
    if (!sketch.rotate) return point;
    const Vec3 middle = centre_of(bounds(sketch.shape, dimensions));
    return middle + glm::dquat(glm::radians(*sketch.rotate)) * (point - middle);
}

std::uint32_t segments_for(double radius, int dimensions, double spacing) {
    const double halves = std::numbers::pi / 2 * std::sqrt(125 * radius / spacing);
    return 2 * static_cast<uint>(std::clamp(halves, 24.0, dimensions == 3 ? 512.0 : 32768.0));
}

Shape shape_of(const Sketch& sketch, int dimensions, double spacing) {
    if (sketch.without.empty() && sketch.rotate.value_or(Vec3(0)) == Vec3(0)) return sketch.shape;
    Shape whole = faceted(sketch, dimensions, spacing);
    if (sketch.without.empty()) return whole;
    std::vector<Operand> operands{{whole, dimensions}};
    std::vector<Body> cutters;
    cutters.reserve(sketch.without.size());
    for (const Sketch& cutter : sketch.without)
        cutters.push_back(operands.emplace_back(faceted(cutter, dimensions, spacing), dimensions).body);
    const Carver carver(std::move(operands), spacing);
    if (dimensions == 2) return carved_polygon(whole, carver, spacing);
    return carved_mesh(std::get<Mesh>(whole), carver, cutters);
}

}  // namespace spume::geometry
