#pragma once

#include "sim/core/error.hpp"

namespace spume {

// Runs the command that the arguments name.
ExitCode obey_command_line(int argc, char** argv);

}  // namespace spume
