#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/api/scene_options.hpp"

namespace spume {

struct BenchOptions {
    SceneOptions scene;
    std::vector<std::string> backends{"cuda", "vulkan", "cpu"};
    std::vector<std::string> precisions{"fp32", "fp64"};
    std::optional<int> repeats;
    std::vector<double> sweep;  // spacings
    std::string json;           // each a path, or empty
    std::string csv;
    std::string svg;

    // One for each row of the table.
    std::vector<BackendRequest> requests() const;
    // One for each spacing, from coarse to fine, with frames and spectra off.
    std::vector<Scene> scenes() const;
    bool span_is_given() const;
    // Throws Error if a file could not be written, or is an input or another result. It changes none.
    void check_files() const;
};

}  // namespace spume
