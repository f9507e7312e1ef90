#include "sim/geometry/dicing.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/parallel_sort.h>

#include "sim/geometry/boundary_integral.h"

namespace spume::geometry {
namespace {

// What one patch has in one cell.
struct Shard {
    std::array<std::int32_t, 4> key;  // the cell from z to x, and the way that it faces
    std::size_t patch;
    double area;
    Vec3 moment;
    Vec3 normal;
};

class Dicer {
  public:
    Dicer(const Box& window, const Measures& measures, const std::function<WallTest(const Box&)>& test_near,
          const GroundTiles* tiles)
        : window_(window), measures_(measures), test_near_(test_near), tiles_(tiles) {
        const double size = element_size * measures.spacing;
        const Vec3 cells = glm::floor(size_of(window) / size + 0.5 + slack);
        cell_ = glm::mix(size_of(window) / glm::max(cells, 1.0), Vec3(size), glm::lessThan(cells, Vec3(1)));
    }

    void add(const Patch& patch, std::size_t index) {
        halve(patch.within(window_, measures_.dimensions), index, nullptr);
    }

    // In an order that owes nothing to chance.
    std::vector<Shard> take_shards() {
        std::vector<Shard> all;
        for (std::vector<Shard>& some : shards_)
            std::ranges::copy(std::exchange(some, {}), std::back_inserter(all));
        tbb::parallel_sort(all, [](const Shard& a, const Shard& b) {
            return std::tie(a.key, a.patch) < std::tie(b.key, b.patch);
        });
        return all;
    }

  private:
    Vec3 in_cells(const Vec3& point) const { return (point - window_.min) / cell_; }

    // Until it is this small, it has no test, and its halves are worth a thread each.
    void halve(const Patch& patch, std::size_t index, const WallTest* test) {
        constexpr double cells_in_block = 16;
        if (patch.count < measures_.dimensions) return;
        const Box box = patch.box();
        if (test == nullptr && tiles_ != nullptr && !tiles_->touches(grown(box, measures_.spacing))) return;
        const Vec3 first = glm::floor(in_cells(box.min) + 1e-4);
        const Vec3 cells = glm::ceil(in_cells(box.max) - 1e-4) - first;
        if (test == nullptr && largest_of(cells) <= cells_in_block) {
            const WallTest near = test_near_(box);
            return halve(patch, index, &near);
        }
        if (largest_of(cells) <= 1) return keep(*test ? trimmed(patch, *test) : patch, index);
        const int axis = std::ranges::max({0, 1, 2}, {}, [&](int each) { return cells[each]; });
        const double middle = window_.min[axis] + (first[axis] + std::floor(cells[axis] / 2)) * cell_[axis];
        const auto lower = [&] { halve(patch.beyond(axis, middle, -1), index, test); };
        const auto upper = [&] { halve(patch.beyond(axis, middle, 1), index, test); };
        if (test == nullptr) return tbb::parallel_invoke(lower, upper);
        lower();
        upper();
    }

    static Patch trimmed(const Patch& patch, const WallTest& test) {
        // A corner often lies on the face of another solid, which would be a tie.
        const auto [area, moment] = patch.moments();
        if (area == 0) return {};
        const auto is_wall = [&, centre = moment / area](const Vec3& point) {
            return test(glm::mix(point, centre, 1e-3), patch.normal);
        };
        return patch.clipped(is_wall, [&](Vec3 in, Vec3 out) {
            for (int round = 0; round < 9; ++round) (is_wall((in + out) / 2.0) ? in : out) = (in + out) / 2.0;
            return (in + out) / 2.0;
        });
    }

    void keep(const Patch& patch, std::size_t index) {
        const auto [area, moment] = patch.moments();
        if (area == 0) return;
        const glm::ivec3 cell = glm::floor(in_cells(moment / area) - 1e-4 * patch.normal);
        // Faces that meet at an edge stay apart.
        const glm::ivec3 facing = glm::floor(1.5 * patch.normal + 0.5);
        shards_.local().push_back({{cell.z, cell.y, cell.x, 25 * facing.z + 5 * facing.y + facing.x},
                                   index,
                                   area,
                                   moment,
                                   area * patch.normal});
    }

    Box window_;
    const Measures& measures_;
    const std::function<WallTest(const Box&)>& test_near_;
    const GroundTiles* tiles_;
    Vec3 cell_{0};
    tbb::enumerable_thread_specific<std::vector<Shard>> shards_;
};

// Then pressure cannot turn a round body.
void put_on(const Body& round, double spacing, WallElement& element) {
    const Proximity way = round.direction_and_distance(element.position, spacing);
    const double agreement = glm::dot(way.normal, element.normal);
    if (std::abs(agreement) < 0.9) return;
    element.position -= way.distance * way.normal;
    element.normal = glm::sign(agreement) * way.normal;
}

}  // namespace

std::vector<WallElement> dice(const Skin& skin, const Measures& measures,
                              const std::function<WallTest(const Box&)>& test_near,
                              const GroundTiles* tiles) {
    const Box window = intersection(skin.box, measures.reach);
    if (is_empty(window)) return {};
    Dicer dicer(window, measures, test_near, tiles);
    tbb::parallel_for(std::size_t{0}, skin.patches,
                      [&](std::size_t index) { dicer.add(skin.patch(index), index); });

    const std::vector<Shard> shards = dicer.take_shards();
    const double least_area = 1e-3 * std::pow(element_size * measures.spacing, measures.dimensions - 1);
    std::vector<WallElement> elements;
    for (auto shard = shards.begin(); shard != shards.end();) {
        Shard whole = *shard;
        for (++shard; shard != shards.end() && shard->key == whole.key; ++shard) {
            whole.area += shard->area;
            whole.moment += shard->moment;
            whole.normal += shard->normal;
        }
        const double area = glm::length(whole.normal);
        const Vec3 centre = whole.moment / whole.area;
        if (area < least_area || (tiles != nullptr && !tiles->touches({centre, centre}))) continue;
        elements.push_back({centre, whole.normal / area, area});
        if (skin.round) put_on(*skin.round, measures.spacing, elements.back());
    }
    return elements;
}

}  // namespace spume::geometry
