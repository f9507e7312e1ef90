// Keeps a command's results from replacing its inputs, each other, or a file that the user never named.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "sim/core/platform/output_file.hpp"

namespace spume {

// Where writing to `path` would lead, with all links followed, even if its folders are yet to be made.
std::filesystem::path destination_of(const std::filesystem::path& path);

// A device or a pipe is nobody's file, and takes any number of results.
bool are_one_file(const std::filesystem::path& one, const std::filesystem::path& other);

// The scene, and then the meshes and tables that it names.
std::vector<std::filesystem::path> inputs_of_scene(const std::filesystem::path& scene,
                                                   const std::vector<std::string>& settings);

// Throws Error(ExitCode::bad_input) if one of the `outputs`, which `option` decides, is one of the `inputs`.
void check_inputs_are_spared(std::span<const std::filesystem::path> inputs,
                             std::span<const std::filesystem::path> outputs, std::string_view option);

// As write_atomically, for a folder that is not Spume's, where NAME.partial could be the user's.
void write_among_users_files(const std::filesystem::path& path, const std::function<void(OutputFile&)>& fill);
void write_among_users_files(const std::filesystem::path& path, std::string_view text);

// A name beside `path` that is free, with and without partial_suffix.
std::filesystem::path spare_name(const std::filesystem::path& path);

}  // namespace spume
