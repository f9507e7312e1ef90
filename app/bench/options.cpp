#include "app/bench/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <set>

#include "sim/api/users_files.hpp"
#include "sim/core/message.hpp"

namespace spume {

namespace {

namespace fs = std::filesystem;

void check_writable(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        throw io_error("write", path, std::make_error_code(std::errc::is_a_directory));
    }
    // Opening a pipe would end its reader, and /dev/stdout has no folder to try.
    if (fs::is_other(path, ignored) || (fs::is_symlink(path, ignored) && fs::exists(path, ignored))) return;
    const fs::path trial = spare_name(path);
    std::FILE* file = std::fopen(trial.string().c_str(), "wb");
    if (file == nullptr) throw io_error("write", path);
    std::fclose(file);
    fs::remove(trial, ignored);
}

}  // namespace

std::vector<BackendRequest> BenchOptions::requests() const {
    return backend_requests(backends, precisions, scene.device, scene.threads);
}

std::vector<Scene> BenchOptions::scenes() const {
    std::vector<Scene> all;
    for (const double spacing : std::set<double, std::greater<>>(sweep.begin(), sweep.end())) {
        all.push_back(scene.load_at_spacing(spacing));
    }
    if (all.empty()) all.push_back(scene.load());
    for (Scene& each : all) {
        each.output.frames_every = 0;
        each.spectra.clear();
    }
    return all;
}

bool BenchOptions::span_is_given() const {
    return std::ranges::any_of(scene.overrides, [](const std::string& setting) {
        return setting.starts_with("time.end=") || setting.starts_with("time=");
    });
}

void BenchOptions::check_files() const {
    const std::vector<fs::path> inputs = inputs_of_scene(scene.file, scene.settings());
    const std::array<fs::path, 3> paths{json, csv, svg};
    constexpr std::array options{"--json", "--csv", "--svg"};
    for (std::size_t index = 0; index < paths.size(); ++index) {
        if (paths[index].empty()) continue;
        check_inputs_are_spared(inputs, {&paths[index], 1}, options[index]);
        for (std::size_t earlier = 0; earlier < index; ++earlier) {
            if (!are_one_file(paths[earlier], paths[index])) continue;
            scene_file::refuse(
                options[index],
                fmt::format("it would replace the file of {}; give another name", options[earlier]));
        }
        check_writable(paths[index]);
    }
}

}  // namespace spume
