#include "app/session/live.hpp"

#include <fmt/format.h>

#include "sim/fit.hpp"
#include "sim/scene/defaults.hpp"
#include "sim/scene/load.hpp"
#include "sim/scene/save.hpp"
#include "sim/scene/warnings.hpp"

namespace spume {
namespace {

std::string all_but_view(Scene scene) {
    scene.view = {};
    return scene_to_yaml(scene);
}

}  // namespace

Live::Live(SceneOptions options) : options_(std::move(options)), text_(read_scene_text(options_.file)) {
    const Scene scene = parse(text_, {});
    backend_ = open_backend(options_.request(scene)).backend;
    start(scene, *backend_, nullptr);
}

Scene Live::parse(const std::string& text, const std::vector<std::string>& changes) const {
    std::vector<std::string> settings = options_.settings();
    settings.insert(settings.end(), changes.begin(), changes.end());
    return parse_scene(text, options_.file, settings);
}

void Live::change(const std::string& assignment) {
    std::vector<std::string> changes = changes_;
    changes.push_back(assignment);
    // Less gravity lowers the default sound speed, which the fluid that is already moving could not bear.
    if (parse(text_, changes).solver.sound_speed < scene_->solver.sound_speed) {
        changes.insert(changes.end() - 1, fmt::format("solver.sound_speed={}", scene_->solver.sound_speed));
    }
    const Scene scene = parse(text_, changes);
    replace(scene, scene.spacing == scene_->spacing);
    changes_ = std::move(changes);
}

bool Live::reload() {
    std::string text = read_scene_text(options_.file);
    // The file has the last word on all but where to compute.
    std::vector<std::string> changes = changes_;
    std::erase_if(changes, [](const std::string& change) { return !change.starts_with("compute."); });
    const Scene scene = parse(text, changes);
    const bool starts_over = diverged_ || all_but_view(scene) != all_but_view(*scene_);
    if (starts_over) replace(scene, false);
    scene_ = std::make_shared<Scene>(scene);
    text_ = std::move(text);
    changes_ = std::move(changes);
    return starts_over;
}

// The old simulation goes first, since the two may not fit the device together.
void Live::replace(const Scene& scene, bool keep_fluid) {
    const DeviceInfo& device = backend_->info();
    const bool moves =
        scene.compute.precision != device.precision || scene.compute.backend != scene_->compute.backend;
    SceneOptions options = options_;
    // Each backend numbers its own devices.
    if (scene.compute.backend != parse(text_, {}).compute.backend) options.device.reset();
    std::unique_ptr<Backend> other = moves ? open_backend(options.request(scene)).backend : nullptr;

    const Frame frame = simulation_->snapshot()->decode();
    const Frame* fluid = diverged_ || frame.id.empty() ? nullptr : &frame;
    steps_before_ += simulation_->steps();
    lost_before_ += simulation_->lost_particles();
    simulation_.reset();
    try {
        start(scene, other ? *other : *backend_, keep_fluid ? fluid : nullptr);
    } catch (const std::exception&) {
        simulation_.reset();
        start(*scene_, *backend_, fluid);
        throw;
    }
    if (other) backend_ = std::move(other);
}

void Live::start(const Scene& scene, Backend& backend, const Frame* fluid) {
    check_scene_fits(scene, backend, [this](double spacing) {
        return parse(text_, {fmt::format("spacing={:.14g}", spacing)});
    });
    Geometry geometry = build_geometry(scene);
    warnings_ = scene_warnings(scene);
    warnings_.insert(warnings_.end(), geometry.warnings.begin(), geometry.warnings.end());
    if (fluid != nullptr) take_fluid_from(*fluid, geometry);
    simulation_ = std::make_unique<Simulation>(scene, std::move(geometry), backend);
    scene_ = std::make_shared<Scene>(simulation_->scene());
    leg_end_.reset();
    diverged_ = false;
    pass_times_ = {};
    if (fluid != nullptr) return;
    samples_ = {true, {simulation_->sample()}};
    last_sample_ = 0;
    steps_before_ = lost_before_ = 0;
}

bool Live::advance(double limit) {
    const bool was_before_end = time() < end();
    // Half a frame of a display, so that each frame can have a new cloud.
    const bool has_arrived = submit(limit, {.seconds = 0.008});
    return !(was_before_end && has_arrived && time() >= end());
}

void Live::step(int direction) {
    const std::uint64_t before = simulation_->steps();
    while (direction > 0 && simulation_->steps() == before)
        submit(std::numeric_limits<double>::infinity(), {.steps = 1});
}

// Says whether it has reached the end of a leg.
bool Live::submit(double limit, const Pace& pace) {
    const double interval =
        scene_->output.probes_every > 0 ? scene_->output.probes_every : default_probes_every(*scene_);
    const double sample_time = interval * (std::floor(last_sample_ / interval + 1e-6) + 1);
    if (!leg_end_) leg_end_ = std::min(sample_time, time() < end() ? std::min(limit, end()) : limit);

    // Timing slows the passes, so only a few submissions are timed.
    const bool is_timed = backend_->info().has_timer && (since_timed_.seconds() > 0.5 || pace.steps == 1);
    const std::uint64_t before = simulation_->steps();
    simulation_->submitter().set_profiling(is_timed);
    bool has_arrived = false;
    try {
        has_arrived = simulation_->advance_towards(*leg_end_, pace);
    } catch (const Error& error) {
        diverged_ = error.code() == ExitCode::diverged;
        throw;
    }
    if (is_timed) {
        pass_times_.add(simulation_->submitter().take_profile(), simulation_->steps() - before);
        since_timed_ = {};
    }
    if (!has_arrived) return false;
    leg_end_.reset();
    if (time() > sample_time - 1e-6 * interval) {
        samples_.samples.push_back(simulation_->sample());
        last_sample_ = time();
    }
    return true;
}

void Live::report(Status& status, NewSamples& samples) {
    status.scene = scene_;
    status.warnings = warnings_;
    status.solver = {.device = backend_->info(),
                     .device_bytes = simulation_->state().memory().peak_bytes(),
                     .steps = steps_before_ + simulation_->steps(),
                     .particles = simulation_->particles(),
                     .lost_particles = lost_before_ + simulation_->lost_particles(),
                     .wall_particles = simulation_->wall_particles(),
                     .passes = pass_times_.per_step()};
    samples_.move_to(samples);
}

}  // namespace spume
