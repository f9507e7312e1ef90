#pragma once

#include "app/console.hpp"
#include "app/spectrum/run_spectra.hpp"
#include "sim/api/recorder.hpp"
#include "sim/files/archive.hpp"
#include "sim/io/run_folder.hpp"

namespace spume {

// Takes a simulation through its timetable, and writes its folder.
class Run {
  public:
    // The simulation is at time 0, or has been restored from the checkpoint.
    Run(Simulation& simulation, RunFolder& folder, Console& console, Summary summary,
        std::optional<Archive> checkpoint);

    // However the run ends, its folder is left readable and its summary says how.
    Summary execute();

  private:
    void open_output();
    void step_through_timetable();
    bool advance_towards(double time);
    bool wants_checkpoint() const;
    void attend_to_checkpoint();
    void write_checkpoint();
    void show_progress();
    void warn_of_first_loss();
    void warn_of_bodies_at_openings();
    void warn_of_doubts();
    void write_summary(RunStatus status);
    void end_early(RunStatus status, const char* message);

    Simulation& simulation_;
    const Scene& scene_;
    RunFolder& folder_;
    Console& console_;
    Summary summary_;
    std::optional<Archive> resumed_;  // until the output is open
    Archive scene_blocks_;
    Timetable timetable_{scene_};
    spectrum::RunSpectra spectra_;
    std::unique_ptr<Recorder> recorder_;
    std::size_t warnings_given_ = simulation_.warnings().size();
    bool has_lost_fluid_ = simulation_.lost_particles() > 0;
    std::vector<std::size_t> clear_of_openings_;  // the floating solids that have been so far

    // Where this process took the run up.
    double first_time_ = simulation_.time();
    std::uint64_t first_step_ = simulation_.steps();
    double earlier_seconds_ = 0;
    Stopwatch stopwatch_;

    double checkpoint_time_ = first_time_;
    Stopwatch since_checkpoint_;
};

}  // namespace spume
