#pragma once

#include <functional>
#include <map>

#include "sim/core/device_memory.hpp"
#include "sim/core/ranks.hpp"
#include "sim/particles/capacity.hpp"
#include "sim/particles/stage.hpp"

namespace spume {

// Sets what the backend's passes see, which discards its programs.
void bind_arguments(Backend& backend, const Arguments& arguments);

// Particles and their neighbour lists in a backend's memory, with all else that is bound as the arguments of
// its passes.
class DeviceState {
  public:
    // It adds the capacity's counts to `sizes`. No page of lists, or of the matrix, is larger than
    // `page_bytes`.
    DeviceState(Backend& backend, const Capacity& capacity, const Constants& constants, const Sizes& sizes,
                std::size_t page_bytes, Ranks ranks);

    const Arguments& arguments() const { return arguments_; }
    const Constants& constants() const { return arguments_.constants; }
    const Sizes& sizes() const { return arguments_.sizes; }
    const Fields& fields() const { return arguments_.fields; }
    const Capacity& capacity() const { return capacity_; }
    std::size_t page_bytes() const { return page_bytes_; }
    const Ranks& ranks() const { return ranks_; }
    DeviceMemory& memory() { return memory_; }
    const DeviceMemory& memory() const { return memory_; }

    Tally tally() const { return memory_.download(arguments_.control.tally, 1).front(); }
    Clock clock() const { return memory_.download(arguments_.control.clock, 1).front(); }
    void set_tally(const Tally& tally) { memory_.upload(arguments_.control.tally, {tally}); }
    void set_clock(const Clock& clock) { memory_.upload(arguments_.control.clock, {clock}); }

    Launch launch_of(const Stage& stage);
    // Between submissions.
    void run(const Stages& stages) { runner_ ? runner_(stages) : run_alone(stages); }
    // With no word to other ranks.
    void run_alone(const Stages& stages);
    // With several ranks, stages need exchanges between them, and this makes those.
    void set_runner(std::function<void(const Stages&)> runner) { runner_ = std::move(runner); }
    // The same, as if they were the first step of a leg, and one of this length. The clock stays.
    void run_as_step(const Stages& stages, double seconds, int times = 1);

    void rebind(const std::function<void(Arguments&)>& change);
    // A feature that comes on brings its fields.
    void switch_feature(uint feature, bool is_on);
    // For what a rebuild or an assembly needed. Lists that have to grow are lost.
    void make_room(const Tally& needed);
    // Grows to exactly this many places for the fluid. The lists are lost.
    void reserve_fluid(uint particles);
    // The same, to this many with some to spare, unless it has them.
    void make_room_for(uint particles);
    // The walls' fields are lost.
    void resize_walls(std::size_t elements);
    // How often the arguments have been bound. Each time discards the backend's programs.
    std::size_t bindings() const { return bindings_; }

  private:
    void allocate_fields();
    void allocate_lists();
    bool has_memory_for(double particles) const;
    double larger_fluid(uint particles) const;
    void grow_fluid(double particles);
    void bind();

    DeviceMemory memory_;
    Arguments arguments_{};
    Capacity capacity_;
    std::size_t page_bytes_;
    Ranks ranks_;
    std::function<void(const Stages&)> runner_;
    std::vector<ListPage> pages_;
    std::map<std::vector<real>, RealArray> parameters_;
    std::size_t bindings_ = 0;
};

}  // namespace spume
