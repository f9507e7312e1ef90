// What Linux tells of a running process.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace spume {

struct Process {
    int id = 0;
    int parent = 0;
    int group = 0;                // a shell with job control gives each command its own
    int cores = 0;                // that it is bound to
    bool reads_terminal = false;  // as its standard input
    std::string title;            // its first argument
    std::string environment;      // as it was started; empty for another user's

    bool has_variable(std::string_view name) const;
};

// None if it has ended, or cannot be seen from here.
std::optional<Process> process_with(int id);
Process this_process();
// Before it starts a thread: lets this process run on all the cores of that one.
void take_cores_of(const Process& other);

}  // namespace spume
