// Turns whatever ends the program into a message and an exit code.
#include <cstdio>

#include "app/command_line/grammar.hpp"
#include "app/interruption.hpp"
#include "backends/cpu/cpu_backend.hpp"
#include "sim/core/platform/output_file.hpp"
#include "sim/core/platform/platform.hpp"

namespace {

int fail(spume::ExitCode code, const char* message) {
    std::fprintf(stderr, "spume: %s\n", message);
    return static_cast<int>(code);
}

}  // namespace

int main(int argc, char** argv) {
    using namespace spume;
    spare_address_space();
    survive_file_size_limit();
    try {
        limit_threads(usable_cores());
        const ExitCode code = obey_command_line(argc, argv);
        if (std::fflush(stdout) != 0) throw io_error("write", "the standard output");
        return static_cast<int>(code);
    } catch (const Error& error) {
        return fail(error.code(), error.what());
    } catch (const std::bad_alloc&) {
        return fail(ExitCode::unavailable, "the host is out of memory; use a larger spacing");
    } catch (const std::exception& error) {
        return fail(ExitCode::failure, error.what());
    }
}
