#pragma once

#include <filesystem>
#include <string_view>

namespace spume {

// Creates or replaces a file atomically. Its folder must exist.
void write_text_file(const std::filesystem::path& path, std::string_view text);

}  // namespace spume
