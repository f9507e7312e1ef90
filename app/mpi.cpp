#include "app/mpi.hpp"

#include <fmt/format.h>

#include "sim/core/platform/platform.hpp"

namespace spume {

namespace {

std::filesystem::path mpi_library() {
    return program_folder() / "libspume_mpi.so";
}

}  // namespace

std::variant<std::string, Problem> find_mpi() {
    if (!exists(mpi_library()))
        return Problem{"this Spume was built without MPI",
                       "install MPI (libopenmpi-dev on Debian), and build it again"};
    try {
        const std::string version =
            SharedLibrary(mpi_library()).function<decltype(spume_mpi_version)>("spume_mpi_version")();
        return version.substr(0, version.find_first_of(",\n"));
    } catch (const Error& error) {
        return Problem{fmt::format("the MPI that Spume was built with cannot be loaded ({})", error.what()),
                       "install it or load its module, or build Spume with this machine's"};
    }
}

Ranks join_ranks(const Share& share) {
    const auto refusal = [&](const Problem& problem) {
        return Error(ExitCode::unavailable,
                     fmt::format("a launcher has started {} ranks ({}), but {}; {}. For a run on each, add "
                                 "--alone, with an --out for each",
                                 share.ranks, share.ranks_variable, problem.cause, problem.remedy));
    };
    const auto found = find_mpi();
    if (const auto* problem = std::get_if<Problem>(&found)) throw refusal(*problem);
    Ranks ranks(std::unique_ptr<Transport>(
        SharedLibrary(mpi_library()).function<decltype(spume_start_mpi)>("spume_start_mpi")()));
    if (ranks.count() == share.ranks) return ranks;
    ranks.finish();
    throw refusal({fmt::format("{} does not join them", std::get<std::string>(found)),
                   "use its own mpirun, or `srun --mpi=pmix`"});
}

}  // namespace spume
