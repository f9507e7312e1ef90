#pragma once

#include <string>

namespace spume {

std::string version();
std::string commit();  // "unknown" for a build outside git

}  // namespace spume
