#include "app/render_timing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/session/session.hpp"
#include "render/offscreen.hpp"
#include "sim/api/timetable.hpp"
#include "sim/core/units.hpp"

namespace spume {
namespace {

constexpr int repeats = 3;
constexpr int feeds_per_second = 60;

// After a round to warm up.
template <class Measure>
auto median_of(const Measure& measure) {
    measure();
    std::array<decltype(measure()), repeats> values{};
    std::ranges::generate(values, measure);
    std::sort(values.begin(), values.end());
    return values[repeats / 2];
}

// As `spume run` steps, with nothing written.
double seconds_alone(Simulation& simulation) {
    const Stopwatch stopwatch;
    Timetable timetable(simulation.scene());
    while (const std::optional<Stop> stop = timetable.next()) {
        simulation.advance_to(stop->time);
        if (stop->sample) simulation.sample();
    }
    return stopwatch.seconds();
}

// The viewer's own thread steps, and this one takes its clouds as the window would, but does not draw them.
class FedRun {
  public:
    FedRun(const SceneOptions& options, render::Renderer& renderer) : renderer_(renderer), session_(options) {
        session_.set_controls(
            {.cloud = {renderer.scene().view.color}, .speed = std::numeric_limits<double>::infinity()});
        session_.open(options.file, false);
    }

    double seconds() {
        session_.reset();
        take_until(Phase::paused);
        clouds_ = 0;
        const Stopwatch stopwatch;
        session_.toggle_play();
        take_until(Phase::ended);
        rate_ = clouds_ / stopwatch.seconds();
        return stopwatch.seconds();
    }

    double clouds_per_second() const { return rate_; }

  private:
    void take_until(Phase phase) {
        auto next = std::chrono::steady_clock::now();
        do {
            std::this_thread::sleep_until(next += std::chrono::microseconds(1'000'000 / feeds_per_second));
            session_.collect(status_, history_, [this](const Offer& offer) {
                renderer_.set_cloud(offer.cloud);
                ++clouds_;
            });
            if (status_.error) throw Error(*status_.error);
        } while (status_.busy || status_.phase != phase);
    }

    render::Renderer& renderer_;
    Session session_;
    Status status_;
    std::vector<Sample> history_;
    int clouds_ = 0;
    double rate_ = 0;
};

// The seconds of one frame.
struct FrameTime {
    double packing = 0;
    double copying = 0;
    double drawing = 0;

    double total() const { return packing + copying + drawing; }
    bool operator<(const FrameTime& other) const { return total() < other.total(); }
};

FrameTime time_frames(Simulation& simulation, render::Offscreen& offscreen, Style style) {
    ViewSettings view = simulation.scene().view;
    view.style = style;
    FrameTime sum;
    int frames = 0;
    for (Stopwatch stopwatch; sum.total() < 0.25; ++frames) {
        const Cloud cloud = simulation.cloud(request_for(view));
        sum.packing += std::exchange(stopwatch, {}).seconds();
        offscreen.renderer().set_cloud(cloud);
        sum.copying += std::exchange(stopwatch, {}).seconds();
        offscreen.expose(view);
        sum.drawing += std::exchange(stopwatch, {}).seconds();
    }
    return {sum.packing / frames, sum.copying / frames, sum.drawing / frames};
}

}  // namespace

void time_rendering(const SceneOptions& options, glm::ivec2 size, int samples, Console& console) {
    const Scene scene = options.load();
    render::Gpu gpu;
    render::Offscreen offscreen(gpu, scene, size, samples);
    const ChosenBackend chosen = open_backend(options.request(scene));
    options.check_fits(scene, *chosen.backend);
    console.note(fmt::format("simulating to t = {} s, {} times", scene.time.end, 2 * (repeats + 1)));

    FedRun fed(options, offscreen.renderer());
    const double seconds_fed = median_of([&] { return fed.seconds(); });
    std::unique_ptr<Simulation> simulation;
    const double seconds = median_of([&] {
        simulation.reset();
        simulation = std::make_unique<Simulation>(scene, build_geometry(scene), *chosen.backend);
        return seconds_alone(*simulation);
    });

    fmt::print("{} particles, {}\n", format_count(simulation->particles()), describe(chosen.backend->info()));
    fmt::print("Solver: {:.3f} s alone, {:.3f} s feeding {:.0f} frames/s ({:+.1f}%)\n", seconds, seconds_fed,
               fed.clouds_per_second(), 100 * (seconds_fed / seconds - 1));
    fmt::print("From the solver's memory to a picture of {}x{}, antialias {}, on {}:\n", size.x, size.y,
               samples, gpu.device.physical().name);
    for (const Style style : {Style::spheres, Style::water}) {
        const FrameTime time = median_of([&] { return time_frames(*simulation, offscreen, style); });
        fmt::print("  {}: {:.3g} frames/s (packing {:.2f} ms, copying {:.2f} ms, drawing {:.2f} ms)\n",
                   name_of(style), 1 / time.total(), 1e3 * time.packing, 1e3 * time.copying,
                   1e3 * time.drawing);
    }
}

}  // namespace spume
