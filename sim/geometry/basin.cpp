#include "sim/geometry/basin.hpp"

#include <deque>

#include "sim/geometry/carving.hpp"
#include "sim/scene/survey.hpp"

namespace spume::geometry {
namespace {

// A pool of more is flooded on a lattice that is coarser than the particles.
constexpr long most_nodes = 1L << 23;

constexpr int tiles_across = 64;

// Back and forth along x, and then along y.
std::pair<long, long> beside(const std::pair<long, long>& column, int way) {
    const long side = way % 2 == 0 ? -1 : 1;
    return {column.first + (way < 2 ? side : 0), column.second + (way < 2 ? 0 : side)};
}

// The walls alone, in a domain that holds them all.
Scene walls_of(Scene scene) {
    scene.fluids.clear();
    scene.inlets.clear();
    scene.outlets.clear();
    scene.periodic = glm::bvec3(false);
    scene.domain = grown(contents_bounds(scene, scene.wall_thickness()), scene.spacing);
    std::erase_if(scene.solids, [](const Solid& solid) { return solid.terrain.has_value(); });
    return scene;
}

}  // namespace

Basin::Basin(const Fluid& pool, const Scene& scene)
    : point_(pool.pool.value_or(Pool{}).point), layout_(walls_of(scene)), limits_(no_box) {
    const int up = scene.up_axis();
    layout_.cut_joined_walls();
    const Vec3 tile = size_of(layout_.domain) / (1.0 * tiles_across);
    for (int index = 0; index < tiles_across * tiles_across; ++index) {
        Box box = layout_.domain;
        for (int axis = 0; axis < 2; ++axis) {
            box.min[axis] += tile[axis] * (axis == 0 ? index % tiles_across : index / tiles_across);
            box.max[axis] = box.min[axis] + tile[axis];
        }
        near_.push_back(
            bodies_near(layout_.barriers, grown(box, 2 * std::max(largest_of(tile), scene.spacing))));
    }
    for (const Sketch& cutter : pool.sketch.without)
        cutters_.emplace_back(shape_of(cutter, scene.dimensions, scene.spacing), scene.dimensions);
    Box containers = no_box;
    for (const Solid& solid : scene.solids) {
        const Box box = swept_bounds(solid, scene);
        if (solid.terrain) grounds_.emplace_back(solid.shape, 3);
        limits_ = united(limits_, box);
        if (!solid.container) continue;
        containers = united(containers, box);
        Vec3 under = point_;
        under[up] = std::min(under[up], box.max[up]);
        is_contained_ = is_contained_ || contains(box, under);
    }
    if (is_contained_) limits_ = containers;
    limits_.max[up] = point_[up];
    if (scene.domain.max.x > scene.domain.min.x) {
        // The floor may lie under the domain.
        const double floor = limits_.min[up];
        limits_ = intersection(limits_, scene.domain);
        limits_.min[up] = floor;
    }
    if (is_empty(limits_)) return;

    // From coarse to fine, so that a mistyped spacing costs little.
    const int coarsest =
        static_cast<int>(std::max(std::log2(largest_of(size_of(limits_)) / (64 * scene.spacing)), 0.0));
    for (int halvings = coarsest; halvings >= 0; --halvings) {
        std::optional<Flooding> finer = flood(std::ldexp(scene.spacing, halvings));
        if (!finer) break;
        flooding_ = std::move(*finer);
    }
    find_box();
}

Vec3 Basin::node(const Column& column, long layer, double cell) const {
    Vec3 place = point_ + cell * Vec3(column.first, column.second, 0);
    place[layout_.dimensions - 1] -= cell * (static_cast<double>(layer) + 0.5);
    return place;
}

std::size_t Basin::tile_at(const Vec3& local) const {
    const glm::dvec2 share = glm::dvec2(local - layout_.domain.min) / glm::dvec2(size_of(layout_.domain));
    const glm::ivec2 tile = glm::clamp(share * (1.0 * tiles_across), 0.0, tiles_across - 1.0);
    return tile.y * tiles_across + tile.x;
}

double Basin::room_at(const Vec3& point, double reach) const {
    const Vec3 local = point - layout_.origin;
    for (const Body* barrier : near_[tile_at(local)]) {
        if (contains(grown(barrier->extent(), reach), local))
            reach = std::min(reach, barrier->direction_and_distance(local, reach).distance);
        if (reach <= 0) break;
    }
    return reach;
}

bool Basin::is_underground(const Vec3& point) const {
    return std::ranges::any_of(grounds_, [&](const Body& ground) { return ground.is_within(0, point); });
}

bool Basin::is_free(const Vec3& point) const {
    const auto has_it = [&](const Body& interior) { return interior.is_within(0, point - layout_.origin); };
    return !is_underground(point) && room_at(point, layout_.spacing) > slack * layout_.spacing &&
           (!is_contained_ || std::ranges::any_of(layout_.interiors, has_it));
}

// Walks the way in strides that cannot cross a wall, however thin.
bool Basin::is_clear(const Vec3& from, const Vec3& to) const {
    const double length = glm::distance(from, to);
    const double longest = std::max(grounds_.empty() ? length : layout_.spacing, length / 8);
    for (double gone = 0; gone < length;) {
        const double room = room_at(glm::mix(from, to, gone / length), 1.01 * longest);
        gone += std::max(room, 0.0);
        if (room < 1e-3 * longest || is_underground(glm::mix(from, to, std::min(gone / length, 1.0))))
            return false;
    }
    return true;
}

// None if it has no floor.
std::optional<Basin::Run> Basin::run_through(const Column& column, long layer, double cell) const {
    const int up = layout_.dimensions - 1;
    const auto leads_on = [&](long from, long to) {
        return is_clear(node(column, from, cell), node(column, to, cell));
    };
    Run run{layer, layer};
    while (run.top > 0 && leads_on(run.top, run.top - 1)) --run.top;
    for (; leads_on(run.bottom, run.bottom + 1); ++run.bottom) {
        if (node(column, run.bottom + 1, cell)[up] < limits_.min[up] - cell) return std::nullopt;
    }
    return run;
}

// None if it has too many nodes.
std::optional<Basin::Flooding> Basin::flood(double cell) {
    const int up = layout_.dimensions - 1;
    Flooding flooding{cell};
    std::deque<std::pair<Column, Run>> front;
    long nodes = 0;
    spills_ = false;
    const auto enter = [&](const Column& column, long layer) {
        Vec3 place = node(column, layer, cell);
        place[up] = point_[up];
        const std::optional<Run> run =
            contains(limits_, place) ? run_through(column, layer, cell) : std::nullopt;
        spills_ = spills_ || !run;
        if (!run) return false;
        flooding.runs[column].push_back(*run);
        front.emplace_back(column, *run);
        nodes += run->bottom - run->top + 1;
        return true;
    };
    // The level may be above a tank's lid.
    for (long layer = 0; front.empty() && node({}, layer, cell)[up] > limits_.min[up]; ++layer) {
        if (is_free(node({}, layer, cell)) && !enter({}, layer)) break;
    }
    for (; !front.empty(); front.pop_front()) {
        if (nodes > most_nodes) return std::nullopt;
        const auto [column, run] = front.front();
        for (int way = 0; way < 2 * up; ++way) {
            const Column next = beside(column, way);
            std::vector<Run>& known = flooding.runs[next];
            for (long layer = run.top; layer <= run.bottom; ++layer) {
                const auto has_it = [&](const Run& other) {
                    return other.top <= layer && layer <= other.bottom;
                };
                if (const auto found = std::ranges::find_if(known, has_it); found != known.end()) {
                    layer = found->bottom;
                } else if (is_clear(node(column, layer, cell), node(next, layer, cell)) &&
                           !enter(next, layer)) {
                    break;
                }
            }
        }
    }
    return flooding;
}

// It ends exactly on flat walls, so that they get whole layers of particles.
void Basin::find_box() {
    const int up = layout_.dimensions - 1;
    const auto reach_out = [&](const Vec3& from, int axis, double side) {
        Vec3 way(0);
        way[axis] = side * flooding_.cell;
        if (contains(box_, from + way)) return;
        Interval share{0, 1};
        for (int round = 0; round < 30; ++round) {
            const double middle = (share.low + share.high) / 2;
            const Vec3 tried = from + middle * way;
            (is_clear(from, tried) ? share.low : share.high) = middle;
        }
        box_ = united(box_, bounds(std::array{from, from + share.high * way}));
    };
    for (const auto& [column, runs] : flooding_.runs) {
        for (const Run& run : runs) {
            reach_out(node(column, run.bottom, flooding_.cell), up, -1);
            for (int way = 0; way < 2 * up; ++way) {
                const auto next = flooding_.runs.find(beside(column, way));
                if (next == flooding_.runs.end() || next->second.empty())
                    reach_out(node(column, run.top, flooding_.cell), way / 2, way % 2 == 0 ? -1 : 1);
            }
        }
    }
    if (is_empty(box_)) return;
    box_.max[up] = point_[up];
    box_ = intersection(box_, limits_);
}

bool Basin::holds(const Vec3& point) const {
    if (std::ranges::any_of(cutters_, [&](const Body& cutter) { return cutter.is_within(0, point); }))
        return false;
    const int up = layout_.dimensions - 1;
    const Vec3 cells = (point - point_) / flooding_.cell;
    const long layer = std::lround(-cells[up] - 0.5);
    const Column nearest(std::lround(cells.x), up == 2 ? std::lround(cells.y) : 0);
    for (int way = 0; way < (up == 2 ? 9 : 3); ++way) {
        // Its own column first.
        const Column column(nearest.first + (way + 1) % 3 - 1, nearest.second + (way / 3 + 1) % 3 - 1);
        const auto found = flooding_.runs.find(column);
        if (found == flooding_.runs.end()) continue;
        for (const Run& run : found->second) {
            const long closest = std::clamp(layer, run.top, run.bottom);
            if (std::abs(closest - layer) <= 2 && is_clear(node(column, closest, flooding_.cell), point))
                return true;
        }
    }
    return false;
}

}  // namespace spume::geometry
