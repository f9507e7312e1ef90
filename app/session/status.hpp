// What the thread that simulates and the one that draws tell each other.
#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>

#include "sim/api/simulation.hpp"
#include "sim/core/error.hpp"
#include "sim/scene_file/short_scene.hpp"

namespace spume {

// A film has this many pictures for each second that is played.
inline constexpr int film_rate = 60;

// The user's continuous settings, of which only the latest count.
struct Controls {
    CloudRequest cloud;
    std::optional<Stirrer> stirrer;
    double speed = 1;  // upper limit on simulated seconds per wall second
    bool filming = false;

    bool operator==(const Controls&) const = default;
};

enum class Phase { empty, paused, playing, ended, diverged };

struct SolverStatus {
    DeviceInfo device;
    std::size_t device_bytes = 0;
    std::uint64_t steps = 0;
    std::uint64_t particles = 0;
    std::uint64_t lost_particles = 0;
    std::uint64_t wall_elements = 0;
    std::optional<SolveEffort> effort;
    std::string_view step_cause;
    std::vector<PassTime> passes;  // of an average step
};

struct Status {
    Phase phase = Phase::empty;
    bool busy = false;  // a command is queued, or its result has not been drawn yet
    std::filesystem::path path;
    std::shared_ptr<const Scene> scene;  // a new pointer after each change
    double time = 0;
    double end = 0;
    double real_time_factor = 0;
    std::optional<SolverStatus> solver;  // none in playback
    std::size_t frames = 0;              // in playback
    // Of the field, in the order of Scene::spectra; null where there is none.
    std::vector<std::shared_ptr<const EnergySpectrum>> spectra;
    std::shared_ptr<const Draft> draft;  // what Save writes
    bool can_undo = false;
    bool can_redo = false;
    // In playback, the probes that follow the run's own have been placed since. These are their readings so
    // far.
    std::size_t recorded_probes = 0;
    std::shared_ptr<const std::vector<Sample>> measured{};
    std::vector<std::string> warnings;
    std::optional<Error> error;
};

// The samples that the drawing thread has not seen yet.
struct NewSamples {
    bool replace_all = false;
    std::vector<Sample> samples;

    void move_to(NewSamples& older);
};

// A cloud that is ready to be drawn.
struct Offer {
    Cloud cloud;
    bool for_film = false;
};

inline void NewSamples::move_to(NewSamples& older) {
    if (replace_all) older = {true};
    std::ranges::move(samples, std::back_inserter(older.samples));
    *this = {};
}

}  // namespace spume
