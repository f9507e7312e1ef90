#include "app/bench/options.hpp"

#include <algorithm>
#include <cstdio>
#include <functional>
#include <set>

#include "sim/io/output_file.hpp"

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
    const fs::path trial = fs::path(path).concat(partial_suffix);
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
    for (const std::string& path : {json, csv, svg}) {
        if (!path.empty()) check_writable(path);
    }
}

}  // namespace spume
