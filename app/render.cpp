// spume render: draws a scene or a run to PNG files.
#include <fmt/format.h>

#include <sstream>

#include "app/commands.hpp"
#include "app/render_timing.hpp"
#include "render/image_sequence.hpp"
#include "render/offscreen.hpp"
#include "sim/analysis/walls/wall_map.hpp"
#include "sim/api/replay.hpp"
#include "sim/api/set_up.hpp"
#include "sim/api/timetable.hpp"
#include "sim/api/users_files.hpp"
#include "sim/core/message.hpp"
#include "sim/scene_file/defaults.hpp"
#include "sim/scene_file/warnings.hpp"

namespace spume {
namespace {

glm::ivec2 parse_size(const std::string& text) {
    constexpr int least = 16;
    constexpr int most = 8192;
    std::istringstream stream(text);
    glm::ivec2 size(0);
    char by = 0;
    stream >> size.x >> by >> size.y;
    if (!stream.eof() || std::tolower(by) != 'x' || glm::clamp(size, least, most) != size) {
        scene_file::refuse(
            "--size " + scene_file::excerpt(text),
            fmt::format("give a width and a height from {} to {}, as in 1920x1080", least, most));
    }
    return size;
}

void check_time(const RenderOptions& options, double end) {
    if (!options.time || (*options.time >= 0 && *options.time <= end)) return;
    scene_file::refuse(fmt::format("--time {}", *options.time),
                       fmt::format("give a time from 0 to the end, which is at {} s", end));
}

class RenderJob {
  public:
    RenderJob(const RenderOptions& options, const Scene& scene, Console& console)
        : view_(scene.view),
          console_(console),
          film_(options.out.empty() ? "out/" + scene.name + "_pictures" : options.out, options.overwrite),
          offscreen_(gpu_, scene, parse_size(options.size), options.antialias) {
        check_inputs_are_spared(inputs_of_scene(options.scene.file, options.scene.settings()), film_.files(),
                                "--out");
        console.note("drawing on " + gpu_.device.physical().name);
    }

    void add(const Cloud& cloud) {
        offscreen_.expose(cloud, view_);
        film_.add(offscreen_.picture());
    }

    void show_progress(double time, double end) {
        if (!console_.progress_is_due() || end == 0) return;
        console_.progress(
            fmt::format("{:3.0f}%  t = {:.4g} s  picture {}", 100 * time / end, time, film_.pictures()));
    }

    void finish() {
        film_.finish();
        console_.clear_progress();
        fmt::print("Drew {} {} into {}\n", film_.pictures(), film_.pictures() == 1 ? "picture" : "pictures",
                   film_.folder().string());
    }

  private:
    ViewSettings view_;
    Console& console_;
    render::ImageSequence film_;
    render::Gpu gpu_;
    render::Offscreen offscreen_;
};

void render_run(const RenderOptions& options, Console& console) {
    const std::unique_ptr<Replay> replay = options.scene.replay();
    const std::vector<PvdEntry>& frames = replay->frames();
    check_time(options, frames.back().time);
    RenderJob job(options, replay->scene(), console);
    const std::size_t first = options.time ? replay->frame_nearest(*options.time) : 0;
    for (std::size_t frame = first; frame < (options.time ? first + 1 : frames.size()); ++frame) {
        job.add(replay->cloud(frame, request_for(replay->scene().view)));
        job.show_progress(frames[frame].time, frames.back().time);
    }
    job.finish();
}

void render_scene(const RenderOptions& options, Console& console) {
    Scene scene = options.scene.load();
    check_time(options, scene.time.end);
    console.warn(scene_warnings(scene));
    RenderJob job(options, scene, console);
    SetUp set_up(options.scene, scene, console);
    Simulation& simulation = set_up.simulation;

    // With the stops of `spume run`, the steps and so the pictures are those of a run.
    if (scene.output.frames_every == 0) scene.output.frames_every = default_frames_every(scene);
    scene.time.end = options.time.value_or(scene.time.end);
    Timetable timetable(scene);
    while (const std::optional<Stop> stop = timetable.next()) {
        while (!simulation.advance_towards(stop->time)) job.show_progress(simulation.time(), scene.time.end);
        if (scene.view.solids != SolidColour::plain) simulation.wall_map().read(simulation.time());
        if (options.time ? stop->time == *options.time : stop->frame)
            job.add(simulation.cloud(request_for(scene.view)));
        job.show_progress(simulation.time(), scene.time.end);
    }
    job.finish();
}

}  // namespace

void render_command(const RenderOptions& options, Console& console) {
    const glm::ivec2 size = parse_size(options.size);
    const bool is_run = std::filesystem::is_directory(options.scene.file);
    if (options.timing && is_run)
        scene_file::refuse("--timing", "it needs a scene; give the run's scene.yaml");
    if (options.timing) {
        time_rendering(options.scene, size, options.antialias, console);
    } else if (is_run) {
        render_run(options, console);
    } else {
        render_scene(options, console);
    }
}

}  // namespace spume
