#pragma once

#include "sim/core/error.hpp"

namespace spume {

// In a catch block: what was caught, as the program ends with it.
Error caught_error();
// Gives its exit code.
ExitCode tell_user(const Error& error);

}  // namespace spume
