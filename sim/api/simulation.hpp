#pragma once

#include <cstdint>
#include <memory>

#include "sim/analysis/cloud_packer.hpp"
#include "sim/analysis/probes/gauges.hpp"
#include "sim/analysis/snapshot.hpp"
#include "sim/analysis/spectra/field_spectrum.hpp"
#include "sim/api/checkpoint/stored_particles.hpp"
#include "sim/bodies/bodies.hpp"
#include "sim/bodies/links/links.hpp"
#include "sim/ranks/lockstep.hpp"
#include "sim/schemes/gravity.hpp"
#include "sim/schemes/ground.hpp"
#include "sim/schemes/step_limits.hpp"
#include "sim/schemes/submitter.hpp"
#include "sim/sph/openings/inlets.hpp"
#include "sim/sph/openings/outlets.hpp"

namespace spume {

class Columns;
class WallMap;

// A rod through `point` along `direction`, in the scene's coordinates.
struct Stirrer {
    Vec3 point{0};
    Vec3 direction{0};
    Vec3 velocity{0};  // m/s
    double radius = 0;

    bool operator==(const Stirrer&) const = default;
};

// One scene running on one backend, which must outlive it and serve no other meanwhile.
class Simulation {
  public:
    static constexpr std::size_t default_page_bytes = std::size_t{1} << 30;

    Simulation(Scene scene, Geometry geometry, Backend& backend, std::size_t page_bytes = default_page_bytes);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    // Works for as long as the pace allows, and says whether it has reached `time`, which it lands on
    // exactly. Call it again with the same time until it has. Throws Error(ExitCode::diverged).
    bool advance_towards(double time, const Pace& pace = {});
    void advance_to(double time);
    // Between steps: gives up the time that it was advancing towards, as if it had been the present one.
    void end_leg_now();

    // The probes and totals at the time that was just reached.
    Sample sample() const;
    // Of the latest leg that has taken a step. The explicit scheme has none.
    std::optional<SolveEffort> effort() const;
    std::shared_ptr<const Snapshot> snapshot();
    Cloud cloud(const CloudRequest& request);
    // The pressure's peaks are those of the times at which this is read.
    WallMap& wall_map() const { return *wall_map_; }
    // As they are drawn, with the loads on them.
    SolidsFrame loaded_solids() const;
    // Of each solid.
    std::vector<Pose> poses() const { return bodies_.poses(time()); }
    // Of every line in turn.
    std::vector<Vec3> line_nodes() const { return links_.line_nodes(); }
    LinkPlaces link_places() const { return links_.places(); }

    // `index` is into Scene::spectra. A failure gives a warning, and no spectrum.
    std::optional<EnergySpectrum> field_spectrum(std::size_t index, std::vector<std::string>& warnings) {
        return spectra_.take(index, time(), warnings);
    }

    // It acts on every step until the next call.
    void stir(const std::optional<Stirrer>& stirrer);

    // Between legs. The first two take the place of a floating solid's `force` and `torque`.
    void set_force(std::size_t solid, const Vec3& force) { bodies_.set_drive(solid, 0, force); }
    void set_torque(std::size_t solid, const Vec3& torque) { bodies_.set_drive(solid, 1, torque); }
    void set_damping(std::size_t link, double damping) { links_.set_damping(link, damping); }
    Load drive(std::size_t solid) const { return bodies_.drive(solid, time()); }

    // False while a solve spans submissions.
    bool is_between_steps() const { return submitter_.tally().stage == solve_idle; }
    // Between steps. It changes nothing in the run.
    void save(Archive& archive) const;
    // For a simulation at time 0 of the same scene, on any backend. Throws Error(ExitCode::bad_input).
    void restore(const Archive& archive, const Rebasing& rebasing = {});

    const Scene& scene() const { return scene_; }
    // With several, snapshots, clouds and checkpoints have this rank's particles alone. All ranks must make
    // the same calls.
    const Ranks& ranks() const { return state_.ranks(); }
    double worst_imbalance() const { return lockstep_ ? lockstep_->subdomain().worst_imbalance() : 1; }
    const geometry::Layout& layout() const { return *layout_; }
    double time() const {
        return submitter_.tally().steps == 0 ? leg_.start : leg_.end - submitter_.clock().remaining;
    }
    std::uint64_t steps() const { return leg_.steps_before + submitter_.tally().steps; }
    std::uint64_t rebuilds() const { return leg_.rebuilds_before + submitter_.tally().rebuilds; }
    std::uint64_t rounds() const { return leg_.rounds_before + submitter_.tally().leg_rounds; }
    std::uint64_t particles() const { return submitter_.census().particles; }
    std::uint64_t lost_particles() const { return submitter_.census().lost; }
    // None in a scene without openings.
    std::optional<Throughput> throughput() const;
    StepLimit step_limit() const {
        return step_limit_at(fixed_limit_, state_.constants(), submitter_.tally());
    }
    std::uint64_t wall_elements() const { return state_.sizes().walls; }
    Precision precision() const { return state_.memory().precision(); }
    // The most that was held on the device at one time.
    std::size_t peak_bytes() const { return state_.memory().peak_bytes(); }
    // Of the device's libraries. They are only ever added to.
    const std::vector<std::string>& warnings() const { return matrix_.warnings(); }
    LinearSystem last_linear_system() const { return matrix_.download(submitter_.tally().particles); }

    // For timing mode and tests.
    DeviceState& state() { return state_; }
    const DeviceState& state() const { return state_; }
    const DeviceMatrix& matrix() const { return matrix_; }
    Submitter& submitter() { return submitter_; }

  private:
    // The span that the device is stepping through, and the counts of all the legs before it.
    struct Leg {
        double start = 0;
        double end = 0;
        // These two are as they were planned.
        double seconds = 0;
        double steps = 0;
        std::uint64_t steps_before = 0;
        std::uint64_t rebuilds_before = 0;
        std::uint64_t rounds_before = 0;
        SolveEffort effort_before{};
    };

    Drive drive() const;
    void keep_ground_ahead();
    void begin_leg(double target);
    void upload_leg();
    void end_leg();
    void restore_format_2(const Archive& archive, const Rebasing& rebasing);
    [[noreturn]] void report_divergence();
    [[noreturn]] void report_failed_solve() const;

    Scene scene_;
    Vec3 origin_;
    Leg leg_;
    double flow_sound_speed_;
    StepLimit fixed_limit_ = fixed_step_limit(scene_);
    std::shared_ptr<const geometry::Layout> layout_;
    std::unique_ptr<Columns> columns_;
    SnapshotPool snapshots_;
    CloudPacker clouds_;
    Inlets inlets_;
    Outlets outlets_{scene_};
    LinkPlaces first_places_;
    Paddles paddles_;
    Gravity gravity_{scene_};
    Ground ground_;
    DeviceState state_;
    std::unique_ptr<WallMap> wall_map_;
    Bodies bodies_{scene_, paddles_, state_};
    Links links_{scene_, state_, bodies_.poses(leg_.start), first_places_};
    DeviceMatrix matrix_{state_, scene_.compute.sparse_product};
    Gauges gauges_{scene_, origin_, paddles_.gauges_at(leg_.start), state_};
    std::unique_ptr<Lockstep> lockstep_ =
        ranks().are_many() ? std::make_unique<Lockstep>(scene_, state_, matrix_) : nullptr;
    Submitter submitter_{scene_, state_, matrix_, gauges_.stages(), drive()};
    FieldSpectra spectra_{scene_, state_};
};

}  // namespace spume
