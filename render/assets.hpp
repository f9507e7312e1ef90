#pragma once

#include <filesystem>
#include <string_view>

namespace spume::render {

// A file of the folder `assets` beside the program. Throws Error if it is not there.
std::filesystem::path asset(std::string_view name);

}  // namespace spume::render
