#include "sim/scene_file/streams.hpp"

#include <map>
#include <set>

#include "sim/geometry/body.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/scene/survey.hpp"
#include "sim/shapes/boxes.hpp"

namespace spume {
namespace {

constexpr double entrance_length = 40;  // depths
constexpr double turbulent_reynolds_number = 5000;

bool is_turbulent(double speed, double depth, const Scene& scene) {
    return speed * depth > turbulent_reynolds_number * viscosity_range(scene).high;
}

// Where a stream may start.
struct Source {
    Vec3 start;
    double depth;
    double speed;
    std::optional<double> top{};  // of fluid that is let go; only its way over dry ground below that counts
};

// Follows the ways that a stream can take through the fixed solids, on a grid of half its depth.
class Channels {
  public:
    explicit Channels(const Scene& scene) : scene_(scene) {
        for (const Solid& solid : scene.solids) solids_.emplace_back(solid.shape, scene.dimensions);
        for (const Fluid& fluid : scene.fluids) fluids_.emplace_back(fluid.shape, scene.dimensions);
    }

    // The solids along the ways from there; none unless one way is as long as the entrance length.
    std::set<std::size_t> banks_from(const Source& source) {
        step_ = source.depth / 2;
        is_contained_ = container_of(source.start).has_value();
        std::set<std::size_t> banks;
        std::map<std::array<int, 3>, bool> judged;
        const auto place_of = [&](const glm::ivec3& cell) { return source.start + step_ * Vec3(cell); };
        const auto is_open = [&](const glm::ivec3& cell) {
            const auto [entry, is_new] = judged.try_emplace({cell.x, cell.y, cell.z});
            if (is_new)
                entry->second = place_of(cell)[scene_.up_axis()] <= source.top.value_or(HUGE_VAL) &&
                                is_in_stream(place_of(cell), banks);
            return entry->second;
        };

        // Dijkstra's search, by the length of the way.
        std::multimap<double, glm::ivec3> front;
        if (is_open(glm::ivec3(0))) front.emplace(0, 0);
        for (std::set<std::array<int, 3>> reached; !front.empty() && judged.size() < most_cells;) {
            const auto [length, cell] = *front.begin();
            front.erase(front.begin());
            if (!reached.insert({cell.x, cell.y, cell.z}).second) continue;
            if (length >= entrance_length * source.depth) return banks;
            const bool is_at_start = source.top && is_wet(place_of(cell));
            for (int way = 0; way < (scene_.dimensions == 2 ? 9 : 27); ++way) {
                const glm::ivec3 move = (glm::ivec3(way, way / 3, way / 9) + 1) % 3 - 1;
                const glm::ivec3 next = cell + move;
                // A diagonal step must not cut a corner.
                if (!reached.contains({next.x, next.y, next.z}) && is_open({next.x, cell.y, cell.z}) &&
                    is_open({next.x, next.y, cell.z}) && is_open(next))
                    front.emplace(is_at_start ? 0 : length + step_ * glm::length(Vec3(move)), next);
            }
        }
        return {};
    }

  private:
    static constexpr std::size_t most_cells = 200'000;

    bool is_wet(const Vec3& point) const {
        return std::ranges::any_of(fluids_,
                                   [&](const geometry::Body& fluid) { return fluid.is_within(0, point); });
    }

    bool is_past_opening(const Vec3& point) const {
        const auto is_within = [&](double from, double to) {
            return [&, from, to](const Opening& opening) {
                return is_in_line(aperture_of(opening.gate, Vec3(0)), point, from, to);
            };
        };
        return std::ranges::any_of(scene_.inlets, is_within(-2 * step_, 0)) ||
               std::ranges::any_of(scene_.outlets, is_within(0, 2 * step_));
    }

    std::optional<std::size_t> container_of(const Vec3& point) const {
        for (std::size_t index = 0; index < solids_.size(); ++index) {
            if (scene_.solids[index].container && solids_[index].is_within(1e-3 * step_, point)) return index;
        }
        return std::nullopt;
    }

    // What stops a way from `open` at this point. No wall is so thin that a step passes it.
    std::optional<std::size_t> solid_at(const Vec3& point, const Vec3& open) const {
        if (is_contained_ && !container_of(point)) return container_of(open).value_or(0);
        for (std::size_t index = 0; index < solids_.size(); ++index) {
            const Solid& solid = scene_.solids[index];
            if (!solid.container && !solid.moves() && solids_[index].is_within(0.501 * step_, point))
                return index;
        }
        return std::nullopt;
    }

    std::optional<std::size_t> solid_towards(const Vec3& direction, const Vec3& point) const {
        std::optional<std::size_t> solid;
        for (int steps = 1; steps <= 3 && !solid; ++steps)
            solid = solid_at(point + steps * step_ * direction, point);
        return solid;
    }

    // It is if a floor is near below it and the air near above, or if it has walls on two opposite sides.
    bool is_in_stream(const Vec3& point, std::set<std::size_t>& banks) const {
        if (!contains(scene_.domain, {point, point}) || is_past_opening(point) || solid_at(point, point))
            return false;
        bool is_confined = false;
        for (int axis = 0; axis < scene_.dimensions; ++axis) {
            const Vec3 direction = glm::dmat3(1)[axis];
            const std::array sides{solid_towards(-direction, point), solid_towards(direction, point)};
            const bool is_under_air = axis == scene_.up_axis() && scene_.gravity[axis] < 0 &&
                                      !is_wet(point + 3 * step_ * direction);
            is_confined = is_confined || (sides[0] && (sides[1] || is_under_air));
            for (const std::optional<std::size_t>& side : sides) {
                if (side) banks.insert(*side);
            }
        }
        return is_confined;
    }

    const Scene& scene_;
    std::vector<geometry::Body> solids_;
    std::vector<geometry::Body> fluids_;
    double step_ = 0;
    bool is_contained_ = false;
};

std::vector<Source> sources_of(const Scene& scene) {
    const int up = scene.up_axis();
    std::vector<Source> sources;
    // `inward` is 1 for an inlet, and -1 for an outlet.
    const auto add_opening = [&](const Gate& gate, double inward, double speed, double level) {
        const Box box = gate.bounds();
        const double depth = std::min({gate.size.x, gate.size[scene.dimensions - 2], level - box.min[up]});
        Vec3 start = gate.center + inward * depth / 2 * gate.axes()[2];
        start[up] = std::min(start[up], level - depth / 2);
        sources.push_back({start, depth, speed});
    };
    for (const Inlet& inlet : scene.inlets) add_opening(inlet.gate, 1, inlet.top_speed, HUGE_VAL);
    for (const Outlet& outlet : scene.outlets)
        add_opening(outlet.gate, -1, flow_speed(scene), outlet.level ? outlet.levels.high : HUGE_VAL);
    for (const Fluid& fluid : scene.fluids) {
        const Box box = bounds(fluid.shape, scene.dimensions);
        const double depth = box.max[up] - box.min[up];
        sources.push_back(
            {geometry::centre_of(box), depth, std::sqrt(glm::length(scene.gravity) * depth), box.max[up]});
    }
    return sources;
}

}  // namespace

void find_long_streams(Scene& scene) {
    const auto is_smooth = [](const Solid& solid) {
        return solid.wall == WallKind::no_slip && !solid.floating && !solid.is_rough();
    };
    if (std::ranges::none_of(scene.solids, is_smooth)) return;
    const bool is_endless =
        !scene.varying_gravity && is_turbulent(terminal_speed(scene), stream_width(scene), scene);
    Box all = no_box;
    for (const Solid& solid : scene.solids) all = united(all, bounds(solid.shape, scene.dimensions));

    std::optional<Channels> channels;
    std::set<std::size_t> banks;
    for (const Source& source : sources_of(scene)) {
        // Not even a coil is so long in less room.
        const bool has_room = glm::length(geometry::size_of(all)) > entrance_length / 4 * source.depth;
        if (is_endless || !has_room || source.depth < scene.spacing ||
            !is_turbulent(source.speed, source.depth, scene))
            continue;
        banks.merge((channels ? *channels : channels.emplace(scene)).banks_from(source));
    }
    for (std::size_t index = 0; Solid & solid : scene.solids)
        solid.bears_stream = (banks.contains(index++) || is_endless) && is_smooth(solid);
}

}  // namespace spume
