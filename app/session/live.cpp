#include "app/session/live.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/analysis/walls/wall_map.hpp"
#include "sim/api/set_up.hpp"
#include "sim/files/archive.hpp"
#include "sim/scene/probe_columns.hpp"
#include "sim/scene_file/defaults.hpp"
#include "sim/scene_file/load.hpp"
#include "sim/scene_file/save.hpp"
#include "sim/scene_file/warnings.hpp"

namespace spume {
namespace {

bool flow_alike(Scene first, Scene second) {
    for (Scene* scene : {&first, &second}) {
        scene->view = {};
        for (Probe& probe : scene->probes) probe.measured.reset();
    }
    const SceneWithInputs one = with_inputs_beside(first);
    const SceneWithInputs other = with_inputs_beside(second);
    const auto bytes = [](const InputFile& file) { return std::string_view(*file.bytes); };
    return one.yaml == other.yaml && std::ranges::equal(one.inputs, other.inputs, {}, bytes, bytes);
}

// Whether the steps work out the same things for the probes of both.
bool sums_alike(const Scene& one, const Scene& other) {
    const auto sums = [](const Scene& scene) {
        return std::tuple(BodyOrder(scene).solids, scene.has_probe(ProbeKind::force),
                          scene.has_probe(ProbeKind::link), scene.is_thermal());
    };
    return one.solids.size() != other.solids.size() || sums(one) == sums(other);
}

// A probe that is new, or has moved, has no past.
std::vector<Sample> for_probes_of(const Scene& scene, std::vector<Sample> history, const Scene& before) {
    const auto definitions = [](const Scene& of) {
        std::vector<std::string> columns;
        for (std::size_t index = 0; scene_file::Json probe : scene_file::Json(scene_to_json(of)["probes"])) {
            probe.erase("name");
            for (std::size_t place = probe_columns(of.probes[index++], of.dimensions).size(); place > 0;
                 --place)
                columns.push_back(probe.dump() + std::to_string(place));
        }
        return columns;
    };
    const std::vector<std::string> known = definitions(before);
    std::vector<std::size_t> places;
    for (const std::string& column : definitions(scene))
        places.push_back(std::ranges::find(known, column) - known.begin());
    for (Sample& sample : history) {
        const std::vector<std::optional<double>> values = std::exchange(sample.probes, {});
        for (const std::size_t place : places)
            sample.probes.push_back(place < values.size() ? values[place] : std::nullopt);
    }
    return history;
}

// The text is kept, so that a live change still works while the file is half edited.
SceneOptions with_current_text(SceneOptions options) {
    options.text = read_scene_text(options.file);
    return options;
}

}  // namespace

Live::Live(const SceneOptions& options) : options_(options.text ? options : with_current_text(options)) {
    const Scene scene = options_.load();
    backend_ = open_backend(options.request(scene)).backend;
    start(options_, scene, *backend_, nullptr);
}

void Live::open(const SceneOptions& options) {
    const SceneOptions read = options.text ? options : with_current_text(options);
    replace(read, read.load(), false);
    revisions_ = Revisions(read);
}

void Live::change(const edit::Assignments& assignments) {
    revise(options_.with(assignments), assignments);
    revisions_.add(options_, assignments);
}

void Live::undo(int direction) {
    if (!revisions_.has(direction)) return;
    revise(revisions_.next(direction), revisions_.difference(direction));
    revisions_.move(direction);
}

void Live::revise(const SceneOptions& options, const edit::Assignments& difference) {
    const auto count = [&](std::string_view start) {
        return std::ranges::count_if(difference,
                                     [&](const std::string& each) { return each.starts_with(start); });
    };
    Scene scene = options.load();
    const bool keep_fluid = scene.spacing == scene_->spacing && count("solids.") + count("fluids.") == 0 &&
                            sums_alike(scene, *scene_);
    // Less gravity lowers the default sound speed, which the fluid that is already moving could not bear.
    if (keep_fluid && scene.solver.pressure == scene_->solver.pressure && count("solver.sound_speed=") == 0)
        scene.solver.sound_speed = std::max(scene.solver.sound_speed, scene_->solver.sound_speed);
    // On another device, or with other gauges, the same run goes on, with the terms that it holds between
    // steps, which a frame lacks.
    const bool goes_on = keep_fluid && count("compute.") + count("probes.") == std::ssize(difference) &&
                         health_ == Health::well && simulation_->is_between_steps();
    Archive checkpoint;
    if (goes_on) simulation_->save(checkpoint);
    const auto kept = std::pair(leg_end_, lost_before_);
    replace(options, scene, keep_fluid);
    if (!goes_on) return;
    simulation_->restore(checkpoint);
    std::tie(leg_end_, lost_before_) = kept;
}

bool Live::reload() {
    SceneOptions options = with_current_text(options_);
    // The edited file overrides the live changes, except for the backend and the precision.
    std::erase_if(options.changes, [](const std::string& change) { return !change.starts_with("compute."); });
    const Scene scene = options.load();
    const bool starts_over = health_ != Health::well || !flow_alike(scene, *scene_);
    if (starts_over) replace(options, scene, false);
    scene_ = std::make_shared<Scene>(scene);
    options_ = std::move(options);
    draft_.reset();
    revisions_.add(options_, {starts_over ? "fluids." : "view."});
    return starts_over;
}

// The old simulation goes first, since the two may not fit the device together.
void Live::replace(const SceneOptions& options, const Scene& scene, bool keep_fluid) {
    const bool moves = health_ == Health::device_failed ||
                       scene.compute.precision != backend_->info().precision ||
                       scene.compute.backend != scene_->compute.backend;
    BackendRequest request = options.request(scene);
    // Each backend numbers its own devices, so --device holds only for the one that it was given with.
    SceneOptions unchanged = options;
    unchanged.changes.clear();
    if (request.kind != unchanged.load().compute.backend) request.device.reset();
    std::unique_ptr<Backend> other = moves ? open_backend(request).backend : nullptr;

    const Frame frame = health_ == Health::well ? simulation_->snapshot()->decode() : Frame{};
    const Frame* fluid = frame.id.empty() ? nullptr : &frame;
    poses_before_ = simulation_->poses();
    links_before_ = simulation_->link_places();
    peaks_before_ = {};
    if (health_ == Health::well) simulation_->wall_map().save(peaks_before_);
    steps_before_ = simulation_->steps();
    lost_before_ += simulation_->lost_particles();
    simulation_.reset();
    try {
        start(options, scene, other ? *other : *backend_, keep_fluid ? fluid : nullptr);
    } catch (const std::exception&) {
        simulation_.reset();
        start(options_, *scene_, *backend_, fluid);
        throw;
    }
    if (other) backend_ = std::move(other);
    options_ = options;
    draft_.reset();
}

void Live::start(const SceneOptions& options, const Scene& scene, Backend& backend, const Frame* fluid) {
    Observer observer;
    observer.warn(scene_warnings(scene));
    Geometry geometry = geometry_for(options, scene, backend, observer);
    warnings_ = observer.warnings();
    if (fluid != nullptr) {
        take_fluid_from(*fluid, scene, geometry);
        geometry.poses = poses_before_;
        geometry.link_places = links_before_;
        geometry.steps = steps_before_;
    }
    simulation_ = std::make_unique<Simulation>(scene, std::move(geometry), backend);
    if (fluid != nullptr) history_ = for_probes_of(scene, std::move(history_), *scene_);
    scene_ = std::make_shared<Scene>(simulation_->scene());
    leg_end_.reset();
    health_ = Health::well;
    pass_times_ = {};
    spectra_.assign(scene.spectra.size(), nullptr);
    spectra_step_.reset();
    if (fluid == nullptr) history_ = {simulation_->sample()};
    samples_ = {true, history_};
    if (fluid != nullptr) return simulation_->wall_map().restore(peaks_before_);
    read_walls();
    last_sample_ = 0;
    lost_before_ = 0;
}

void Live::read_walls() {
    if (scene_->output.wall_loads && !scene_->solids.empty()) simulation_->wall_map().read(time());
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

// Makes one submission. True if it reached the next sample's time, `limit` or the scene's end.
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
        health_ = error.code() == ExitCode::diverged ? Health::diverged : Health::device_failed;
        throw;
    }
    if (is_timed) {
        pass_times_.add(simulation_->submitter().take_profile(), simulation_->steps() - before);
        since_timed_ = {};
    }
    if (!has_arrived) return false;
    leg_end_.reset();
    if (time() > sample_time - 1e-6 * interval) {
        samples_.samples.push_back(history_.emplace_back(simulation_->sample()));
        read_walls();
        last_sample_ = time();
    }
    return true;
}

// While playing, spectra are refreshed so seldom that they take at most a tenth of the time.
void Live::update_spectra(bool is_playing) {
    const bool can_wait = spectra_step_ && is_playing && spectra_age_.seconds() < 10 * spectra_seconds_;
    if (spectra_step_ == simulation_->steps() || can_wait || health_ != Health::well) return;
    spectra_age_ = {};
    for (std::size_t index = 0; index < spectra_.size(); ++index) {
        if (!scene_->spectra[index].is_of_field()) continue;
        const std::optional<EnergySpectrum> spectrum = simulation_->field_spectrum(index, warnings_);
        spectra_[index] = spectrum ? std::make_shared<EnergySpectrum>(*spectrum) : nullptr;
    }
    // The first time includes the planning.
    spectra_seconds_ = spectra_step_ ? spectra_age_.seconds() : 0;
    spectra_step_ = simulation_->steps();
}

void Live::report(Status& status, NewSamples& samples) {
    update_spectra(status.phase == Phase::playing);
    status.spectra = spectra_;
    status.scene = scene_;
    // Without the command's --backend and --precision, which belong to this machine.
    if (!draft_)
        draft_ = std::make_shared<Draft>(
            Draft{options_.text.value_or(""), options_.file,
                  SceneOptions{.overrides = options_.overrides, .changes = options_.changes}.settings()});
    status.draft = draft_;
    status.can_undo = revisions_.has(-1);
    status.can_redo = revisions_.has(1);
    status.warnings = warnings_;
    std::ranges::copy(simulation_->warnings(), std::back_inserter(status.warnings));
    status.solver = {.device = backend_->info(),
                     .device_bytes = simulation_->peak_bytes(),
                     .steps = simulation_->steps(),
                     .particles = simulation_->particles(),
                     .lost_particles = lost_before_ + simulation_->lost_particles(),
                     .wall_elements = simulation_->wall_elements(),
                     .effort = simulation_->effort(),
                     .step_cause = simulation_->step_limit().cause,
                     .passes = pass_times_.per_step()};
    samples_.move_to(samples);
}

}  // namespace spume
