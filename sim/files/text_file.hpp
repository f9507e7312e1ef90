#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace spume {

// Creates or replaces a file atomically. Its folder must exist.
void write_text_file(const std::filesystem::path& path, std::string_view text);

// Throws Error(ExitCode::bad_input) with the cause.
std::string read_file(const std::filesystem::path& path);

// For a user's mesh or table. One that is too large is refused unread.
std::string read_input(const std::filesystem::path& path);

}  // namespace spume
