#include "sim/shapes/partition.hpp"

#include <algorithm>
#include <cmath>

namespace spume {

namespace {

// Between two points, with about this share of them below. A layer of a lattice stays whole.
double place_of_cut(std::span<Vec3> points, int axis, double share) {
    const double wanted = share * static_cast<double>(points.size());
    const auto middle = points.begin() + static_cast<std::ptrdiff_t>(wanted);
    std::ranges::nth_element(points, middle, {}, [&](const Vec3& point) { return point[axis]; });
    const double median = (*middle)[axis];
    double next_below = -HUGE_VAL;
    double next_above = HUGE_VAL;
    double below = 0;
    double level = 0;
    for (const Vec3& point : points) {
        if (point[axis] < median) next_below = std::max(next_below, point[axis]), ++below;
        if (point[axis] > median) next_above = std::min(next_above, point[axis]);
        if (point[axis] == median) ++level;
    }
    const double beside = wanted < below + level / 2 ? next_below : next_above;
    return std::isfinite(beside) ? (median + beside) / 2 : median;
}

}  // namespace

void Partition::recut(std::vector<Vec3> points) {
    bisect(0, cuts_.size(), points, domain_);
}

// That of the widest spread, which gives the smallest halo. A new axis sends half of the particles elsewhere,
// so it must be much better.
int Partition::axis_for(std::span<const Vec3> points, const Box& box, int earlier) const {
    Vec3 mean(0);
    for (const Vec3& point : points) mean += point / static_cast<double>(points.size());
    Vec3 spread = points.size() < 2 ? (box.max - box.min) * (box.max - box.min) : Vec3(0);
    for (const Vec3& point : points) spread += (point - mean) * (point - mean);
    if (earlier >= 0) spread[earlier] *= 3;
    return static_cast<int>(std::max_element(&spread.x, &spread.x + dimensions_) - &spread.x);
}

void Partition::bisect(std::size_t first, std::size_t end, std::span<Vec3> points, const Box& box) {
    if (end - first < 2) return;
    const std::size_t middle = (first + end) / 2;
    const double share = static_cast<double>(middle - first) / static_cast<double>(end - first);
    Cut& cut = cuts_[middle];
    cut.axis = axis_for(points, box, cut.axis);
    cut.place = static_cast<float>(points.size() < 2 ? std::lerp(box.min[cut.axis], box.max[cut.axis], share)
                                                     : place_of_cut(points, cut.axis, share));
    const std::span above =
        std::ranges::partition(points, [&](const Vec3& point) { return point[cut.axis] < cut.place; });
    Box low = box;
    Box high = box;
    low.max[cut.axis] = high.min[cut.axis] = cut.place;
    bisect(first, middle, points.first(points.size() - above.size()), low);
    bisect(middle, end, above, high);
}

Box Partition::box_of(std::uint32_t rank) const {
    Box box{Vec3(-1e30), Vec3(1e30)};
    for (std::size_t first = 0, end = cuts_.size(); end - first > 1;) {
        const std::size_t middle = (first + end) / 2;
        const auto [axis, place] = cuts_[middle];
        if (rank < middle) box.max[axis] = std::min<double>(box.max[axis], place);
        if (rank >= middle) box.min[axis] = std::max<double>(box.min[axis], place);
        (rank < middle ? end : first) = middle;
    }
    return box;
}

std::uint32_t Partition::owner_of(const Vec3& point) const {
    std::size_t first = 0;
    for (std::size_t end = cuts_.size(); end - first > 1;) {
        const std::size_t middle = (first + end) / 2;
        (point[cuts_[middle].axis] < cuts_[middle].place ? end : first) = middle;
    }
    return static_cast<std::uint32_t>(first);
}

void Partition::save(Archive& archive) const {
    archive.put_all("cuts", cuts_);
}

bool Partition::restore(const Archive& archive) {
    if (!archive.has("cuts") || archive.all<Cut>("cuts").size() != cuts_.size()) return false;
    cuts_ = archive.all<Cut>("cuts");
    for (const auto [axis, place] : std::span(cuts_).subspan(1)) {
        if (axis < 0 || axis >= dimensions_ || !std::isfinite(place)) Archive::refuse("cuts");
    }
    return true;
}

}  // namespace spume
