#include "sim/geometry/walls.hpp"

#include <tbb/parallel_for.h>

#include "sim/core/error.hpp"
#include "sim/core/units.hpp"
#include "sim/geometry/boundary_integral.h"
#include "sim/geometry/dicing.hpp"
#include "sim/geometry/links.hpp"
#include "sim/geometry/openings.hpp"
#include "sim/geometry/own_wall.hpp"
#include "sim/geometry/temperature.hpp"
#include "sim/scene/survey.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume::geometry {
namespace {

// Spacings. Surfaces that are closer than this touch.
constexpr double contact_gap = 0.02;

// A surface is no wall where it has one of these bodies just before it, or just behind it.
struct Covers {
    std::vector<const Body*> before;
    std::vector<const Body*> behind;
};

// Small solids go first. Where two surfaces coincide, the first has the load.
std::vector<const PlacedSolid*> in_order_of_claim(const Layout& layout) {
    std::vector<const PlacedSolid*> order;
    order.reserve(layout.solids.size());
    for (const PlacedSolid& placed : layout.solids) order.push_back(&placed);
    std::ranges::stable_sort(order, {}, [&](const PlacedSolid* placed) {
        const double diagonal = glm::length(size_of(bounds(placed->solid.shape, layout.dimensions)));
        return std::tuple(placed->solid.container, !placed->is_cup, rounded(diagonal / layout.spacing));
    });
    return order;
}

// Of the other fixed solids. Moving solids part, so none covers another.
Covers covers_of(const PlacedSolid& placed, const std::vector<const PlacedSolid*>& order) {
    Covers covers;
    bool is_earlier = true;
    for (const PlacedSolid* other : order) {
        is_earlier = is_earlier && other != &placed;
        if (other == &placed || other->solid.moves() || placed.solid.moves() ||
            (placed.space && placed.space == other->space))
            continue;
        for (const Body& piece : other->pieces) {
            covers.before.push_back(&piece);
            if (is_earlier) covers.behind.push_back(&piece);
        }
    }
    return covers;
}

// Whether fluid or a body may meet the outside of this container's wall.
bool has_outside(const PlacedSolid& container, const Layout& layout) {
    const auto is_part_of_it = [&](const PlacedSolid& one) {
        return &one == &container || (container.space && one.space == container.space);
    };
    Box box = no_box;
    for (const PlacedSolid& one : layout.solids) {
        if (!one.solid.container) continue;
        if (!is_part_of_it(one) || one.solid.floating || !is_closed_container(one.solid)) return true;
        box = united(box, grown(bounds(one.solid.shape, layout.dimensions), layout.spacing));
    }
    const auto is_in_it = [&](const PlacedFluid& fluid) {
        return std::ranges::any_of(layout.interiors, [&](const Body& interior) {
            return shared_volume(fluid.body(layout.dimensions), interior, layout.dimensions) > 0;
        });
    };
    return !std::ranges::all_of(layout.fluids, is_in_it) ||
           !std::ranges::all_of(layout.inlets,
                                [&](const Aperture& inlet) { return contains(box, Vec3(inlet.centre)); });
}

// Makes the elements of one solid.
class Mason {
  public:
    // The surface is cut by the measures `own`.
    Mason(const PlacedSolid& placed, Covers covers, const Scene& scene, const Layout& layout, Layout own,
          const GroundTiles* tiles = nullptr)
        : placed_(placed),
          covers_(std::move(covers)),
          scene_(scene),
          layout_(layout),
          own_(std::move(own)),
          tiles_(tiles) {
        for (const std::size_t member :
             placed.space ? layout.joined[*placed.space].members : std::vector{placed.index}) {
            const Solid& solid = layout.solids[member].solid;
            members_.push_back(
                {member, Body(solid.shape, layout.dimensions, 0, true), barriers_of(solid, layout)});
        }
    }

    // Gives the elements their places, normals and areas.
    const std::vector<WallElement>& cut() {
        const Solid& solid = placed_.solid;
        if (!solid.container || placed_.drawn.is_open_vessel()) {
            Covers covers = covers_;
            const auto* mesh = std::get_if<Mesh>(&solid.shape);
            if (mesh != nullptr && !mesh->model->overlaps.empty())
                covers.before.push_back(&own().pieces.front());
            add(skin_of(solid.shape, own_), with_joined_spaces(covers));
        } else {
            add(flipped(skin_of(solid.shape, own_, solid.open)), with_joined_spaces(covers_));
            if (has_outside(placed_, layout_)) add_outside();
        }
        return elements_;
    }

    std::vector<WallElement> build() {
        cut();
        tbb::parallel_for(std::size_t{0}, elements_.size(),
                          [&](std::size_t index) { look_behind(elements_[index]); });
        describe_surface();
        return std::move(elements_);
    }

  private:
    // Of the space that the solid joins, or the solid alone.
    struct Member {
        std::size_t solid;
        Body interior;
        std::vector<Body> pieces;
    };

    const Member& own() const { return *std::ranges::find(members_, placed_.index, &Member::solid); }

    Covers with_joined_spaces(Covers covers) const {
        for (const Member& member : members_) {
            if (&member != &own()) covers.behind.push_back(&member.interior);
            if (&member < &own()) covers.before.push_back(&member.interior);
        }
        return covers;
    }

    void add_outside() {
        Covers covers = covers_;
        for (const Member& member : members_) {
            covers.before.push_back(&member.interior);
            covers.behind.push_back(&member.interior);
            for (const Body& piece : member.pieces) {
                if (&member != &own() || piece.is_box()) covers.before.push_back(&piece);
                if (&member < &own()) covers.behind.push_back(&piece);
            }
        }
        if (!std::holds_alternative<Box>(placed_.solid.shape))
            return add(skin_around(own().interior, own_), covers);
        for (std::size_t slab = 0; const Box& box : boxes_of(placed_.solid, layout_)) {
            add(skin_of(box, own_), covers);
            covers.behind.push_back(&own().pieces[slab++]);
        }
    }

    void add(const Skin& skin, const Covers& covers) {
        const double gap = contact_gap * layout_.spacing;
        const auto test_near = [&](const Box& box) -> WallTest {
            const Covers near{bodies_near(covers.before, grown(box, gap)),
                              bodies_near(covers.behind, grown(box, gap))};
            const bool is_cut = is_near_opening(box, placed_, scene_, layout_);
            if (near.before.empty() && near.behind.empty() && !is_cut) return {};
            return [this, near, is_cut, gap](const Vec3& point, const Vec3& normal) {
                const auto any_holds = [](const std::vector<const Body*>& bodies, const Vec3& place) {
                    return std::ranges::any_of(bodies,
                                               [&](const Body* body) { return body->is_within(0, place); });
                };
                return !any_holds(near.before, point + gap * normal) &&
                       !any_holds(near.behind, point - gap * normal) &&
                       !(is_cut && is_in_opening(point, normal, placed_, scene_, layout_));
            };
        };
        std::ranges::copy(dice(skin, own_, test_near, tiles_), std::back_inserter(elements_));
    }

    void look_behind(WallElement& element) const {
        const OwnWall wall{layout_.solids[members_.front().solid].pieces, covers_.before, layout_};
        if (may_be_thin_) wall.mark_if_thin(element, thin_wall_limit(scene_));
        if (placed_.solid.floating)
            wall.fit_ball_behind(element, std::holds_alternative<Mesh>(placed_.solid.shape));
    }

    // Fluid flows all round a rod or a grain that is narrower than the kernel.
    bool may_be_thin() const {
        const Solid& solid = placed_.solid;
        if (solid.terrain && solid.sketch.without.empty()) return false;
        if (solid.container) return placed_.space || placed_.drawn.is_open_vessel();
        const Vec3 size = size_of(bounds(solid.shape, layout_.dimensions));
        const auto* cylinder = std::get_if<Cylinder>(&solid.shape);
        if (cylinder != nullptr) return 2 * cylinder->radius > scene_.support_radius();
        const glm::ivec3 is_wide = glm::greaterThan(size, Vec3(scene_.support_radius()));
        return is_wide.x + is_wide.y + is_wide.z >= layout_.dimensions - 1;
    }

    void describe_surface() {
        const Solid& solid = placed_.solid;
        std::optional<VectorField> sliding;
        if (solid.surface_velocity) sliding.emplace(*solid.surface_velocity);
        Temperatures temperatures(solid.temperature, solid.where, layout_);
        for (WallElement& element : elements_) {
            const Vec3 velocity = sliding ? (*sliding)(layout_.origin + element.position) : Vec3(0);
            if (!std::isfinite(glm::length(velocity))) {
                throw Error(
                    ExitCode::bad_input,
                    fmt::format("{}: surface_velocity is not a finite number at {}; check the formulas",
                                solid.where,
                                format_point(layout_.origin + element.position, layout_.dimensions)));
            }
            element.slide = velocity - glm::dot(velocity, element.normal) * element.normal;
            element.temperature = temperatures.at(element.position).value_or(0);
            element.wetting = solid.contact_angle ? std::cos(glm::radians(*solid.contact_angle)) : 0;
            element.solid = static_cast<std::uint32_t>(placed_.index);
            element.has_friction = solid.wall == WallKind::no_slip;
        }
    }

    const PlacedSolid& placed_;
    Covers covers_;
    const Scene& scene_;
    const Layout& layout_;
    Layout own_;
    const GroundTiles* tiles_;
    bool may_be_thin_ = may_be_thin();
    std::vector<Member> members_;
    std::vector<WallElement> elements_;
};

std::vector<WallElement> walls_of(const Scene& scene, const Layout& layout, const GroundTiles* tiles,
                                  bool is_ground_alone) {
    const std::vector<const PlacedSolid*> order = in_order_of_claim(layout);
    std::vector<WallElement> walls;
    for (const PlacedSolid& placed : layout.solids) {
        if (is_ground_alone && !is_tiled(placed.solid)) continue;
        Mason mason(placed, covers_of(placed, order), scene, layout, layout.for_walls_of(placed),
                    is_tiled(placed.solid) ? tiles : nullptr);
        std::ranges::copy(mason.build(), std::back_inserter(walls));
    }
    return walls;
}

}  // namespace

std::vector<WallElement> make_walls(const Scene& scene, const Layout& layout) {
    const auto tiles = has_tiled_ground(scene) ? std::make_unique<GroundTiles>(scene) : nullptr;
    std::vector<WallElement> walls = walls_of(scene, layout, tiles.get(), false);
    exempt_joints_from_contact(scene, layout, walls);
    return walls;
}

std::vector<WallElement> make_ground(const Scene& scene, const Layout& layout, const GroundTiles& tiles) {
    return walls_of(scene, layout, &tiles, true);
}

std::vector<double> estimate_walls(const Scene& scene, const Layout& layout) {
    const std::vector<const PlacedSolid*> order = in_order_of_claim(layout);
    // So many spacings across a solid keep the work small, however many solids there are.
    const double across = std::max(48 / std::sqrt(1 + static_cast<double>(layout.solids.size()) / 16), 4.0);
    const double element = std::pow(element_size * layout.spacing, layout.dimensions - 1);
    std::vector<double> counts;
    for (const PlacedSolid& placed : layout.solids) {
        Layout coarse = layout.for_walls_of(placed);
        if (has_tiled_ground(scene) && is_tiled(placed.solid))
            coarse.reach = intersection(coarse.reach, first_ground(scene));
        const Box seen = intersection(bounds(placed.solid.shape, layout.dimensions), coarse.reach);
        coarse.spacing = std::max(layout.spacing, largest_of(size_of(seen)) / across);
        coarse.wall_layers =
            std::max(1, static_cast<int>(std::round(layout.wall_thickness() / coarse.spacing)));
        Mason mason(placed, covers_of(placed, order), scene, layout, coarse);
        const std::vector<WallElement>& pieces = mason.cut();
        // A surface crosses as many cells as its shadows along the axes cover.
        double shadows = 0;
        for (const WallElement& piece : pieces)
            shadows += piece.area * glm::dot(glm::abs(piece.normal), Vec3(1));
        counts.push_back(std::max(shadows / element, static_cast<double>(pieces.size())));
    }
    return counts;
}

// Each is half a spacing from it.
double thin_wall_limit(const Scene& scene) {
    return scene.support_radius() - scene.spacing;
}

}  // namespace spume::geometry
