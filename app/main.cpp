// Turns whatever ends the program into a message and an exit code.
#include <cstdio>

#include "app/command_line/grammar.hpp"
#include "app/failure.hpp"
#include "app/interruption.hpp"
#include "backends/cpu/cpu_backend.hpp"
#include "sim/core/platform/output_file.hpp"
#include "sim/core/platform/platform.hpp"

int main(int argc, char** argv) {
    using namespace spume;
    spare_address_space();
    survive_file_size_limit();
    try {
        limit_threads(usable_cores());
        const ExitCode code = obey_command_line(argc, argv);
        if (std::fflush(stdout) != 0) throw io_error("write", "the standard output");
        return static_cast<int>(code);
    } catch (const std::exception&) {
        return static_cast<int>(tell_user(caught_error()));
    }
}
