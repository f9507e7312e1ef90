// The commands. Each throws Error if it cannot do its work.
#pragma once

#include <string>

#include "app/bench/options.hpp"
#include "app/scene_options.hpp"
#include "sim/error.hpp"

namespace spume {

struct RunOptions {
    SceneOptions scene;
    std::string out;  // empty for out/<scene>
    bool overwrite = false;
};

void run_command(const RunOptions& options);
void bench_command(const BenchOptions& options);
void check_command(const SceneOptions& options);
void doctor_command();

}  // namespace spume
