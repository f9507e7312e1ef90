// What Spume asks of the operating system.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace spume {

// What this process can still take, within its control group's and its own limits.
std::size_t available_host_bytes();

std::string processor_name();

// With or without its driver.
bool has_nvidia_card();

bool stderr_is_terminal();

// The loader's own message if the shared library cannot be loaded.
std::optional<std::string> library_load_error(const std::string& file);

// Where this program's own file is, with links followed.
std::filesystem::path program_folder();

// Puts another program in this one's place, with the same arguments. Returns only the reason why it could
// not.
std::error_code become_program(const std::filesystem::path& program, char** arguments);

}  // namespace spume
