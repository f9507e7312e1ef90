#pragma once

#include "sim/files/archive.hpp"

namespace spume {

// Adds the blocks of format 2 to a checkpoint of format 1, which held structs as they lay in memory.
// Throws Error(ExitCode::bad_input).
Archive migrated_from_format_1(Archive archive);

}  // namespace spume
