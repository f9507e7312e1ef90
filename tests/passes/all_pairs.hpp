// Any pair pass, run on the host in doubles by a plain loop over all pairs. It checks the lists, the
// neighbour loop and each backend's arithmetic. The terms are the pass's own, and have their tests in
// tests/solver.
#pragma once

#include <memory>
#include <set>

#include "sim/particles/device_state.hpp"

namespace spume::testing {

// What a rebuild at this moment would list, if no wall is thin.
struct Neighbours {
    using Lists = std::map<uint, std::vector<uint>>;
    Lists fluid;
    Lists walls_of_fluid;
    Lists fluid_of_body_walls;
};

// The arrays that pair passes work on, copied to the host.
class Mirror {
  public:
    explicit Mirror(const DeviceState& state);

    const Arguments& arguments() const { return arguments_; }
    // Each member of each array that a pair pass may write, by name.
    std::map<std::string, std::vector<double>> results() const;

  private:
    template <class T>
    void copy(const DeviceState& state, Array<T> from, Array<T>& to);

    Arguments arguments_;
    Capacity capacity_;
    std::vector<std::shared_ptr<void>> storage_;
};

Neighbours find_neighbours(const Arguments& arguments);

// The variants of all pair passes.
std::set<std::string_view> pair_kernels();

void run_over_all_pairs(std::string_view kernel, const Mirror& mirror, const Neighbours& neighbours);

}  // namespace spume::testing
