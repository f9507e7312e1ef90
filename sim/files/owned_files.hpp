// Tells the files that Spume wrote into a folder from the user's, by their names.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spume {

// With five digits or more: fluid_00012.vtu.
std::string numbered(std::string_view prefix, std::size_t number, std::string_view suffix);
bool is_numbered(std::string_view name, std::string_view prefix, std::string_view suffix);
// A rank's piece of that: fluid_00012_00003.vtu.
std::string piece_name(std::string_view prefix, std::size_t number, std::size_t rank,
                       std::string_view suffix);
// Its number, if it is such a name.
std::optional<std::size_t> number_of_piece(std::string_view name, std::string_view prefix,
                                           std::string_view suffix);

// 00000_hull.stl
bool is_input_name(std::string_view name);

// A killed program may leave a partial file, which counts under its final name.
std::vector<std::filesystem::path> files_named(const std::filesystem::path& folder,
                                               const std::function<bool(std::string_view)>& is_ours);

// These three throw Error(ExitCode::bad_input), with advice about --out.
void check_is_folder(const std::filesystem::path& path);
void check_is_free(const std::filesystem::path& folder, std::string_view content,
                   const std::vector<std::filesystem::path>& files, std::string_view other_remedy = {});
// For a folder without Spume's mark, in which such files can only be the user's.
void check_is_unused(const std::filesystem::path& folder, const std::vector<std::filesystem::path>& files);

void remove_files(const std::vector<std::filesystem::path>& files);

}  // namespace spume
