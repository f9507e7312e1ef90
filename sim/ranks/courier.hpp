#pragma once

#include <vector>

#include "sim/particles/device_state.hpp"
#include "sim/ranks/jobs.h"

namespace spume {

// An array on the device, as words.
struct Strip {
    Address array = nullptr;
    uint words = 1;  // in an entry
};

// The particles that go to each rank in turn, or the places of those that come from each.
struct Route {
    std::vector<uint> particles;
    std::vector<std::size_t> starts;  // for each rank, and the end
};

// Carries entries of arrays between ranks, by way of the host's memory.
class Courier {
  public:
    explicit Courier(DeviceState& state) : state_(state) { set_routes({}, {}); }

    // No launch of this may be pending. An empty route leads nowhere.
    void set_routes(Route out, Route in);
    const Route& out() const { return out_.route; }
    const Route& in() const { return in_.route; }

    // In this order: run the first launches, carry, and run the last. Other launches may run beside carry().
    std::vector<Launch> packing(std::span<const Strip> strips);
    void carry(std::span<const Strip> strips);
    std::vector<Launch> unpacking(std::span<const Strip> strips);

    // Between the host and the device of this rank.
    std::vector<uint> read(const Strip& strip, const std::vector<uint>& entries);
    void write(const Strip& strip, const std::vector<uint>& entries, const std::vector<uint>& words);

    // Gives each rank a word for each of its particles on one of the two routes, and takes theirs along the
    // other.
    std::vector<uint> traded(const Route& route, const std::vector<uint>& words) const;

  private:
    struct Side {
        Route route;
        UintArray indices{};
        UintArray buffer{};
        std::span<uint> words{};  // the host's view of that
        // If the device can copy while it computes, passes use this, and so never wait for the bus.
        UintArray on_device{};
    };

    void set_route(Side& side, Route route);
    void reserve(Side& side, std::span<const Strip> strips);
    std::vector<Launch> launches_for(const Side& side, std::span<const Strip> strips, bool is_packing);

    DeviceState& state_;
    Side out_;
    Side in_;
    Side local_;
    // Each job is uploaded once for a pair of routes, into a place that lasts.
    std::vector<CopyJob> jobs_;
    std::vector<Array<CopyJob>> job_places_;
};

}  // namespace spume
