#pragma once

#include <functional>

#include "sim/core/ranks.hpp"
#include "sim/geometry/packing.hpp"
#include "sim/shapes/partition.hpp"

namespace spume::geometry {

// Some of the fluid, dealt out anew so that each rank has a box of it, and copies of what lies within
// `reach` of that box.
class Band {
  public:
    struct Cuts {
        const Partition& partition;
        real4 period;
        double reach;
    };
    Band(const std::vector<LatticeParticle>& fluid, const std::function<bool(std::size_t)>& is_chosen,
         const Cuts& cuts, const Ranks& ranks);

    // With the copies, in the order of their ids.
    const std::vector<Vec3>& points() const { return points_; }
    // Which of those are in this rank's box.
    const std::vector<std::size_t>& own() const { return own_; }
    const LatticeParticle& particle(std::size_t own) const { return particles_[own]; }

    // From a value for each of own(), one for each of points().
    template <class Value>
    std::vector<Value> spread(std::vector<Value> values) const {
        if (!ranks_.are_many()) return values;
        const std::vector<Value> arrived = sent(values, copied_to_);
        values.resize(points_.size());
        for (std::size_t index = 0; index < arrived.size(); ++index)
            values[arrivals_[index]] = arrived[index];
        return values;
    }

    // From a place for each of own(), the particles that this rank had dealt out, at those places.
    std::vector<LatticeParticle> returned(const std::vector<Vec3>& places) const;

  private:
    using Lists = std::vector<std::vector<std::size_t>>;  // for each rank

    template <class Value>
    std::vector<Value> sent(const std::vector<Value>& values, const Lists& lists) const {
        std::vector<std::vector<Value>> for_each(lists.size());
        for (std::size_t rank = 0; rank < lists.size(); ++rank) {
            for (const std::size_t index : lists[rank]) for_each[rank].push_back(values[index]);
        }
        return ranks_.exchanged(for_each);
    }

    const Ranks& ranks_;
    std::vector<Vec3> points_;
    std::vector<std::size_t> own_;
    std::vector<LatticeParticle> particles_;  // for each of own_
    Lists copied_to_;
    Lists came_from_;
    std::vector<std::size_t> arrivals_;  // the point of each value that spread() receives
};

}  // namespace spume::geometry
