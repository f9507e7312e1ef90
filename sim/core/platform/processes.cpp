#include "sim/core/platform/processes.hpp"

#include <sched.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace spume {

namespace {

// These files have no size, and reading one fails once its process has ended.
std::string process_file(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

}  // namespace

bool Process::has_variable(std::string_view name) const {
    return ('\0' + environment).find('\0' + std::string(name) + '=') != std::string::npos;
}

std::optional<Process> process_with(int id) {
    const std::filesystem::path folder = "/proc/" + std::to_string(id);
    Process process{.id = id};
    // ID (NAME) STATE PARENT GROUP ...
    const std::string status = process_file(folder / "stat");
    char state = 0;
    if (!(std::istringstream(status.substr(status.rfind(')') + 1)) >> state >> process.parent >>
          process.group))
        return std::nullopt;
    cpu_set_t cores;
    process.cores = sched_getaffinity(id, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    std::error_code unreadable;
    process.reads_terminal =
        std::filesystem::read_symlink(folder / "fd/0", unreadable).parent_path() == "/dev/pts";
    std::getline(std::istringstream(process_file(folder / "cmdline")), process.title, '\0');
    process.environment = process_file(folder / "environ");
    return process;
}

void take_cores_of(const Process& other) {
    cpu_set_t cores;
    if (sched_getaffinity(other.id, sizeof cores, &cores) == 0) sched_setaffinity(0, sizeof cores, &cores);
}

Process this_process() {
    return process_with(getpid()).value_or(Process{.id = getpid(), .cores = 1});
}

}  // namespace spume
