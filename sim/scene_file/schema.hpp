#pragma once

#include <string>

namespace spume {

// The keys of a scene file as a JSON Schema. It cannot check formulas, nor what one key says of another.
std::string scene_schema();

}  // namespace spume
