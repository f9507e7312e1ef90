#pragma once

#include <memory>
#include <optional>

#include "sim/analysis/spectra/energy_spectrum.hpp"
#include "sim/analysis/spectra/jobs.h"
#include "sim/linalg/fft/workflow.hpp"
#include "sim/particles/device_state.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// The spectrum of the fluid's velocity, on a backend that holds the scene's simulation.
class FieldSpectrum {
  public:
    FieldSpectrum(const Scene& scene, const Spectrum& settings, Backend& backend,
                  std::vector<std::string>& warnings);

    // Of the fluid as it is between two submissions.
    EnergySpectrum take(double time, DeviceState& state);

  private:
    Workflow workflow_;
    std::vector<Shell> shells_;
    GridJob job_{};
    Real2Array grid_{};  // before the transform
    Stage gridding_;
};

// All of a scene's. One that fails gives a warning and no further spectra, and leaves the simulation as it
// was.
class FieldSpectra {
  public:
    FieldSpectra(const Scene& scene, DeviceState& state)
        : scene_(scene), state_(state), slots_(scene.spectra.size()) {}

    // `index` is into Scene::spectra.
    std::optional<EnergySpectrum> take(std::size_t index, double time, std::vector<std::string>& warnings);

  private:
    struct Slot {
        std::unique_ptr<FieldSpectrum> spectrum;
        bool has_failed = false;
    };

    const Scene& scene_;
    DeviceState& state_;
    std::vector<Slot> slots_;
};

}  // namespace spume
