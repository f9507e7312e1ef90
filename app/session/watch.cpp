#include "app/session/watch.hpp"

#include <utility>

#include "sim/scene_file/load.hpp"

namespace spume {

namespace fs = std::filesystem;

Watch::Watch(const SceneOptions& options, std::string_view file_of_a_run)
    : path_(options.file), file_of_a_run_(file_of_a_run), seen_{{path_, {}}} {
    has_changed();
    // A pipe can be read only once.
    if (std::error_code unknown; !fs::is_regular_file(path_, unknown)) return;
    for (const fs::path& file : files_named_by(path_, options.overrides)) {
        std::error_code missing;
        seen_[file] = fs::last_write_time(file, missing);
    }
}

// Editors often remove a file before they write it anew, so a missing one has not changed yet.
bool Watch::has_changed() {
    bool changed = false;
    for (auto& [file, seen] : seen_) {
        std::error_code missing;
        const bool is_run = file == path_ && fs::is_directory(file, missing);
        const auto time = fs::last_write_time(is_run ? file / file_of_a_run_ : file, missing);
        if (!missing && std::exchange(seen, time) != time) changed = true;
    }
    return changed;
}

}  // namespace spume
