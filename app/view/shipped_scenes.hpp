#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace spume::view {

struct ShippedScene {
    std::filesystem::path file;
    std::string description;  // the comment that the file begins with
};

// Those in the folder `configs` beside the program, by name.
std::vector<ShippedScene> shipped_scenes();

}  // namespace spume::view
