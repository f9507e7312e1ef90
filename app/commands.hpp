// The commands. Each throws Error if it cannot do its work.
#pragma once

#include <string>

#include "app/bench/options.hpp"
#include "app/console.hpp"
#include "sim/api/run_scene.hpp"
#include "sim/core/error.hpp"
#include "sim/files/series_file.hpp"

namespace spume {

struct RunRequest {
    RunOptions run;
    bool alone = false;  // even under a launcher
};

struct BatchOptions {
    std::vector<std::string> files;
    SceneOptions scene;                   // all but its file
    std::vector<std::string> variations;  // KEY=A,B,C
    int jobs = 0;                         // 0 for one on each GPU
    std::string out = "out/batch";
    bool overwrite = false;
};

struct RenderOptions {
    SceneOptions scene;  // its file may be a run's folder
    std::string out;     // empty for out/<scene>_pictures
    bool overwrite = false;
    std::string size = "1920x1080";
    int antialias = 2;
    std::optional<double> time;  // of a single picture
    bool timing = false;
};

struct MeasureOptions {
    SceneOptions run;  // its file is the run's folder
    std::string probes;
    std::string out;  // empty for the standard output
};

struct SpectrumOptions {
    std::string file;
    SeriesRequest series;
    FramingRequest framing;
    bool stft = false;
    std::string out;      // empty for the standard output
    std::string picture;  // empty for beside `out`

    bool timing = false;
    int repeats = 20;
    std::vector<std::string> backends;  // one at most, unless timing
    std::vector<std::string> precisions;
    std::optional<int> device;
    int threads = 0;
};

// The program `spume` hands its arguments to `spume-view`, which alone needs the window libraries. Each has
// its own view_command.
void view_command(const SceneOptions& options, char** arguments);
void render_command(const RenderOptions& options, Console& console);
void run_command(const RunRequest& request, Console& console);
void batch_command(const BatchOptions& options, Console& console);
void measure_command(const MeasureOptions& options, Console& console);
void bench_command(const BenchOptions& options, Console& console);
void spectrum_command(const SpectrumOptions& options, Console& console);
void check_command(const SceneOptions& options, Console& console);
void doctor_command();
void scenes_command();

}  // namespace spume
