// Loads the library that talks to MPI, which only a run over several ranks needs.
#pragma once

#include <variant>

#include "app/launcher.hpp"
#include "sim/core/ranks.hpp"

namespace spume {

// The name and version of the MPI that Spume was built with, or why there is none.
std::variant<std::string, Problem> find_mpi();

// The ranks that the launcher has started. Throws Error(ExitCode::unavailable) if they cannot reach each
// other.
Ranks join_ranks(const Share& share);

}  // namespace spume
