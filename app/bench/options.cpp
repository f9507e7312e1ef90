#include "app/bench/options.hpp"

#include <algorithm>
#include <cstdio>
#include <functional>
#include <set>

#include "sim/io/output_file.hpp"

namespace spume {

namespace {

namespace fs = std::filesystem;

// In the order given, and each once.
template <class Enumeration, std::size_t Count>
std::vector<Enumeration> values_named(const std::vector<std::string>& given,
                                      const std::array<std::string_view, Count>& names) {
    std::vector<Enumeration> values;
    for (const std::string& name : given) {
        const auto value = static_cast<Enumeration>(std::ranges::find(names, name) - names.begin());
        if (std::ranges::count(values, value) == 0) values.push_back(value);
    }
    return values;
}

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
    std::vector<BackendRequest> all;
    for (const BackendKind kind : values_named<BackendKind>(backends, backend_names)) {
        // Choosing the second card must not drop the CPU from the comparison.
        const bool takes_device = kind != BackendKind::cpu || backends.size() == 1;
        for (const Precision precision : values_named<Precision>(precisions, precision_names)) {
            all.push_back({kind, precision, takes_device ? scene.device : std::nullopt, scene.threads});
        }
    }
    return all;
}

std::vector<Scene> BenchOptions::scenes() const {
    std::vector<Scene> all;
    for (const double spacing : std::set<double, std::greater<>>(sweep.begin(), sweep.end())) {
        all.push_back(scene.load_at_spacing(spacing));
    }
    if (all.empty()) all.push_back(scene.load());
    for (Scene& each : all) each.output.frames_every = 0;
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
