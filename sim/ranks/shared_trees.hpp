#pragma once

#include "sim/ranks/courier.hpp"

namespace spume {

// The sealed parts or the drops that lie on several ranks: see forest.h. On each, such a tree takes in some
// of the halo, and so has its root there.
class SharedTrees {
  public:
    SharedTrees(DeviceState& state, Courier& halo) : state_(state), halo_(halo) {}

    // Before the particles are joined.
    void plant_halo();

    // After that: gives the shared parts their numbers, and makes each rank count its others on from there.
    void number_parts();

    // Before each rank sums over its drops, and after.
    void clear_drop_sums();
    void sum_drops();

  private:
    void find();
    Strip parents() const { return {state_.fields().parent.at.first}; }
    Strip drop_sums() const { return {state_.arguments().solver.drop_sums.at.first, drop_words}; }

    DeviceState& state_;
    Courier& halo_;
    // Of this rank, but for those that reach the air.
    std::vector<uint> roots_;
    std::vector<uint> tree_of_root_;
    uint trees_ = 0;  // of all ranks
};

}  // namespace spume
