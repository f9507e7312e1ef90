#pragma once

#include <string>

#include "sim/scene/scene.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume {

// The scene with every default written out. Loading the text gives the same scene, to the last bit.
std::string scene_to_yaml(const Scene& scene);
// Its two steps.
scene_file::Json scene_to_json(const Scene& scene);
std::string yaml_of(const scene_file::Json& document);

// For a run's folder: the text names copies of the meshes and tables, by paths from that folder.
struct SceneWithInputs {
    std::string yaml;
    std::vector<InputFile> inputs;
};

SceneWithInputs with_inputs_beside(Scene scene);

}  // namespace spume
