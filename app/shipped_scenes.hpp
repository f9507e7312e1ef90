// The scenes in the folder `configs` beside the program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace spume {

struct ShippedScene {
    std::filesystem::path file;
    std::string description;  // the comment that the file begins with

    std::string name() const { return file.stem().string(); }
};

// By name.
std::vector<ShippedScene> shipped_scenes();

// The shipped scene of that name, unless the user has a file of it.
std::string path_of_scene(const std::string& operand);
// A folder of that name comes first too.
std::string path_of_scene_or_run(const std::string& operand);

}  // namespace spume
