#pragma once

#include "sim/api/lookout.hpp"
#include "sim/api/recorder.hpp"
#include "sim/api/run_spectra.hpp"
#include "sim/core/stopwatch.hpp"
#include "sim/files/archive.hpp"
#include "sim/files/background.hpp"
#include "sim/io/checkpoint_files.hpp"
#include "sim/io/run_folder.hpp"

namespace spume {

// Steps a simulation through its timetable, and writes its folder. run_scene() sets one up.
class Run {
  public:
    // The simulation is at time 0, or has been restored from the checkpoint. The first rank holds the
    // folder's lock.
    Run(Simulation& simulation, const std::filesystem::path& folder, Observer& observer,
        const RunGraphics& graphics, Summary summary, std::optional<Archive> checkpoint);

    // However the run ends, its folder is left readable and its summary says how.
    Summary execute();

  private:
    void open_output();
    void warn_if_cut_short();
    void step_through_timetable();
    bool advance_towards(double time);
    bool wants_checkpoint() const;
    void checkpoint_if_due();
    void write_checkpoint();
    void report_progress();
    void warn_of_final_state();
    void write_summary(RunStatus status);
    void take_statistics();
    void write_report();
    void end_early(RunStatus status, const char* message);

    Simulation& simulation_;
    const Scene& scene_;
    const Ranks& ranks_ = simulation_.ranks();
    std::filesystem::path folder_;
    Observer& observer_;
    const RunGraphics& graphics_;
    Summary summary_;
    std::optional<Archive> resumed_;  // until the output is open
    CheckpointWriter checkpoint_files_{folder_, ranks_, resumed_ ? &*resumed_ : nullptr};
    Ranks::Traffic traffic_of_set_up_ = ranks_.traffic();
    Archive scene_blocks_;
    Timetable timetable_{scene_};
    RunSpectra spectra_;
    std::unique_ptr<Recorder> recorder_;
    Lookout lookout_{simulation_, observer_};

    // Where this process took the run up.
    double first_time_ = simulation_.time();
    std::uint64_t first_step_ = simulation_.steps();
    double earlier_seconds_ = 0;
    Stopwatch stopwatch_;

    bool has_warned_of_stall_ = false;
    double checkpoint_time_ = first_time_;
    Stopwatch since_checkpoint_;
    double written_time_ =
        first_time_;                   // of the last one on the disk; read only once the writer has finished
    Background checkpoint_writer_{1};  // last, so that it waits while the other members live
};

}  // namespace spume
