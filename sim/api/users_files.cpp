#include "sim/api/users_files.hpp"

#include <fmt/format.h>

#include "sim/core/message.hpp"
#include "sim/scene_file/load.hpp"

namespace spume {

namespace {

namespace fs = std::filesystem;

// A broken link takes its name too.
bool is_name_taken(const fs::path& path) {
    std::error_code absent;
    return fs::exists(fs::symlink_status(path, absent));
}

bool has_partial_twin(const fs::path& path) {
    return is_name_taken(fs::path(path).concat(partial_suffix));
}

}  // namespace

fs::path destination_of(const fs::path& path) {
    constexpr int most_links = 40;  // as in Linux
    std::error_code unknown;
    fs::path place = fs::absolute(path, unknown);
    // weakly_canonical follows no link that is broken, or that comes after a missing folder, as in
    // new/../link.
    for (int round = 0; round < most_links; ++round) {
        fs::path next = fs::weakly_canonical(place, unknown);
        if (unknown) break;
        if (fs::is_symlink(next, unknown)) next = next.parent_path() / fs::read_symlink(next, unknown);
        if (next == place) break;
        place = next;
    }
    return place;
}

bool are_one_file(const fs::path& one, const fs::path& other) {
    std::error_code absent;
    if (one.empty() || other.empty() || fs::is_other(one, absent)) return false;
    const fs::path first = destination_of(one);
    const fs::path second = destination_of(other);
    return first == second || fs::equivalent(first, second, absent);
}

std::vector<fs::path> inputs_of_scene(const fs::path& scene, const std::vector<std::string>& settings) {
    std::vector<fs::path> inputs = files_named_by(scene, settings);
    inputs.insert(inputs.begin(), scene);
    return inputs;
}

void check_inputs_are_spared(std::span<const fs::path> inputs, std::span<const fs::path> outputs,
                             std::string_view option) {
    for (const fs::path& output : outputs) {
        const fs::path place = destination_of(output);
        for (const fs::path& input : inputs) {
            if (std::error_code absent; !fs::equivalent(input, place, absent)) continue;
            scene_file::refuse(
                output.string(),
                fmt::format("the command would replace its own input, {}; move that, or give {} another name",
                            input.string(), option));
        }
    }
}

fs::path spare_name(const fs::path& path) {
    for (int number = 0;; ++number) {
        fs::path name =
            fs::path(path).replace_filename(fmt::format(".{}.{}", path.filename().string(), number));
        if (!is_name_taken(name) && !has_partial_twin(name)) return name;
    }
}

void write_among_users_files(const fs::path& path, const std::function<void(OutputFile&)>& fill) {
    std::error_code reason;
    if (!has_partial_twin(path) || fs::is_symlink(path, reason) || fs::is_other(path, reason))
        return write_atomically(path, fill);
    const fs::path spare = spare_name(path);
    write_atomically(spare, fill);
    fs::rename(spare, path, reason);
    if (!reason) return;
    std::error_code ignored;
    fs::remove(spare, ignored);
    throw io_error("replace", path, reason);
}

void write_among_users_files(const fs::path& path, std::string_view text) {
    write_among_users_files(path, [text](OutputFile& file) { file.write(text); });
}

}  // namespace spume
