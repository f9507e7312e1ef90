#pragma once

#include <span>
#include <vector>

#include "sim/core/vectors.hpp"
#include "sim/files/archive.hpp"

namespace spume {

// Cuts all of space into a box for each rank, by recursive coordinate bisection (Berger and Bokhari 1987).
class Partition {
  public:
    Partition(std::uint32_t ranks, const Box& domain, int dimensions)
        : cuts_(ranks), domain_(domain), dimensions_(dimensions) {}

    // So that each box has as many of these points.
    void recut(std::vector<Vec3> points);

    // It holds its low faces, and not its high ones. Those that no cut makes are vastly far.
    Box box_of(std::uint32_t rank) const;
    std::uint32_t owner_of(const Vec3& point) const;

    void save(Archive& archive) const;
    // False if it was stored for another number of ranks.
    bool restore(const Archive& archive);

  private:
    struct Cut {
        int axis = -1;
        float place = 0;  // so that both precisions hold it exactly
    };

    void bisect(std::size_t first, std::size_t end, std::span<Vec3> points, const Box& box);
    int axis_for(std::span<const Vec3> points, const Box& box, int earlier) const;

    std::vector<Cut>
        cuts_;  // each parts a range of ranks in the middle, and stands at the first one above it
    Box domain_;
    int dimensions_;
};

}  // namespace spume
