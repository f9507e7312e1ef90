#include "sim/files/owned_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "sim/core/platform/output_file.hpp"

namespace spume {

namespace fs = std::filesystem;

constexpr std::size_t least_digits = 5;

std::string numbered(std::string_view prefix, std::size_t number, std::string_view suffix) {
    return fmt::format("{}{:0{}}{}", prefix, number, least_digits, suffix);
}

bool is_numbered(std::string_view name, std::string_view prefix, std::string_view suffix) {
    if (!name.starts_with(prefix) || !name.ends_with(suffix)) return false;
    name.remove_prefix(prefix.size());
    name.remove_suffix(suffix.size());
    return name.size() >= least_digits &&
           std::ranges::all_of(name, [](char c) { return c >= '0' && c <= '9'; });
}

std::string piece_name(std::string_view prefix, std::size_t number, std::size_t rank,
                       std::string_view suffix) {
    return numbered(numbered(prefix, number, "_"), rank, suffix);
}

std::optional<std::size_t> number_of_piece(std::string_view name, std::string_view prefix,
                                           std::string_view suffix) {
    const std::string_view front = name.substr(0, name.rfind('_') + 1);
    if (front.size() <= prefix.size() || !is_numbered(front, prefix, "_") ||
        !is_numbered(name, front, suffix))
        return std::nullopt;
    std::size_t number = 0;
    std::from_chars(front.data() + prefix.size(), front.data() + front.size(), number);
    return number;
}

bool is_input_name(std::string_view name) {
    return name.find('_') == least_digits && is_numbered(name.substr(0, least_digits), "", "");
}

std::vector<fs::path> files_named(const fs::path& folder,
                                  const std::function<bool(std::string_view)>& is_ours) {
    std::vector<fs::path> files;
    try {
        if (!fs::is_directory(folder)) return files;
        for (const fs::path& file : fs::directory_iterator(folder)) {
            const fs::path name = file.extension() == partial_suffix ? file.stem() : file.filename();
            if (is_ours(name.string())) files.push_back(file);
        }
    } catch (const fs::filesystem_error& error) {
        throw io_error("read the folder", folder, error.code());
    }
    return files;
}

void check_is_folder(const fs::path& path) {
    std::error_code ignored;
    if (!fs::exists(path, ignored) || fs::is_directory(path, ignored)) return;
    throw Error(ExitCode::bad_input,
                fmt::format("{} is not a folder. Choose another with --out.", path.string()));
}

void check_is_free(const fs::path& folder, std::string_view content, const std::vector<fs::path>& files,
                   std::string_view other_remedy) {
    if (files.empty()) return;
    throw Error(
        ExitCode::bad_input,
        fmt::format("{} already holds {} (it has {}). Start afresh with --overwrite, or choose another "
                    "folder with --out.{}",
                    folder.string(), content, files.front().lexically_relative(folder).string(),
                    other_remedy));
}

void check_is_unused(const fs::path& folder, const std::vector<fs::path>& files) {
    if (files.empty()) return;
    throw Error(ExitCode::bad_input,
                fmt::format("{} already holds a file {} that this command did not write, and would replace. "
                            "Move it, or choose another folder with --out.",
                            folder.string(), files.front().lexically_relative(folder).string()));
}

void remove_files(const std::vector<fs::path>& files) {
    for (const fs::path& file : files) {
        std::error_code reason;
        fs::remove(file, reason);
        if (reason) throw io_error("remove", file, reason);
    }
}

}  // namespace spume
