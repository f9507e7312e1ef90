// The library's entry point: runs a scene into a folder, as `spume run` does.
#pragma once

#include "sim/api/observer.hpp"
#include "sim/api/run_graphics.hpp"
#include "sim/api/scene_options.hpp"
#include "sim/core/ranks.hpp"

namespace spume {

struct RunOptions {
    SceneOptions scene;
    std::string out;  // empty for out/<scene>
    bool overwrite = false;
    bool resume = false;
    bool matrix = false;  // also write the last linear system
    Ranks ranks{};        // all make the same call, and the first gets the result
};

struct RunResult {
    std::filesystem::path folder;
    double end_time = 0;
    std::optional<Summary> summary{};  // none if `resume` found the run finished already
};

// Throws Error. If the run had started, its folder stays readable, and its summary says why it ended.
RunResult run_scene(const RunOptions& options, Observer& observer, const RunGraphics& graphics = {});

}  // namespace spume
