#pragma once

#include <map>

#include "sim/ranks/shared_trees.hpp"
#include "sim/ranks/subdomain.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// What the ranks must put together besides their halos: all that is summed over the whole fluid, or that only
// one of them can work out.
class Reductions {
  public:
    using Table = std::map<std::string_view, std::function<void()>>;

    Reductions(const Scene& scene, DeviceState& state, Subdomain& subdomain);

    // By the name of a stage.
    const Table& before() const { return before_; }
    const Table& after() const { return after_; }

    // The maxima that decide the next step.
    void agree_on_tally();

  private:
    bool is_finding_parts() const;
    bool is_finding_drops() const;
    void sum_loads();
    void sum_products();
    void sum_nodes();
    void sum_parts();
    void share_wet_walls();
    void share_emitters();
    void share_line_nodes();

    const Scene& scene_;
    DeviceState& state_;
    const Ranks& ranks_ = state_.ranks();
    DeviceMemory& memory_ = state_.memory();
    const Arguments& arguments_ = state_.arguments();
    const Sizes& sizes_ = state_.sizes();
    Subdomain& subdomain_;
    SharedTrees trees_{state_, subdomain_.courier()};
    Table before_;
    Table after_;
};

}  // namespace spume
