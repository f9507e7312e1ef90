#pragma once

#include "sim/api/replay.hpp"

namespace spume {

// Reads probes from a run's frames, with the passes that read them in a run.
class Meter {
  public:
    // `scene` is the run's, with the probes that are wanted. Throws Error(ExitCode::bad_input) for one that
    // frames cannot give.
    Meter(const Replay& replay, Scene scene);

    Sample read(std::size_t frame);
    // Of probes that no fluid can reach.
    std::vector<std::string> warnings() const;

  private:
    const Replay& replay_;
    Scene scene_;
    Geometry solids_;
    std::unique_ptr<Backend> backend_;
};

}  // namespace spume
