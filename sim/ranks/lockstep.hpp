#pragma once

#include "sim/linalg/device_matrix.hpp"
#include "sim/ranks/reductions.hpp"
#include "sim/schemes/steps.hpp"

namespace spume {

// Runs a simulation's stages on one of several ranks, with the exchanges that they need between them. The
// host is thus part of every step, and so follows the device's schedule in place of guessing it.
class Lockstep {
  public:
    // From now on, the state runs its stages through this.
    Lockstep(const Scene& scene, DeviceState& state, DeviceMatrix& matrix);
    Lockstep(const Lockstep&) = delete;
    Lockstep& operator=(const Lockstep&) = delete;

    // For the Submitter.
    void drive(const Stages& opening, uint steps, const Stages& closing);

    Subdomain& subdomain() { return subdomain_; }

  private:
    const Stages& next_stages(const Step& step, Clock clock, Tally tally, bool has_waited);
    void rebuild(const Stages& stages);
    void enqueue(const Stages& stages);
    void enqueue_with_halo(const Stage& stage);
    void reduce(const Reductions::Table& table, const Stage& stage);
    void agree();
    void flush();

    const Scene& scene_;
    DeviceState& state_;
    DeviceMatrix& matrix_;
    Subdomain subdomain_{state_, scene_.dimensions};
    Reductions reductions_{scene_, state_, subdomain_};
    std::vector<Launch> pending_;
    bool is_agreed_ = false;  // the tally, since the last launch
};

}  // namespace spume
