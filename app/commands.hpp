// The commands. Each throws Error if it cannot do its work.
#pragma once

#include <string>

#include "app/scene_options.hpp"
#include "sim/error.hpp"

namespace spume {

struct RunOptions {
    SceneOptions scene;
    std::string out;  // empty for out/<scene>
    bool overwrite = false;
};

void run_command(const RunOptions& options);
void check_command(const SceneOptions& options);
void doctor_command();

}  // namespace spume
