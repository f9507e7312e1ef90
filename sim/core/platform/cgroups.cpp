#include "sim/core/platform/cgroups.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace spume {

namespace {

namespace fs = std::filesystem;

bool lists_controller(const std::string& list, const std::string& controller) {
    return (',' + list + ',').find(',' + controller + ',') != std::string::npos;
}

// The lines are NUMBER:CONTROLLERS:PATH. Version 2 names no controller.
std::optional<fs::path> own_cgroup(const fs::path& root, const std::string& controller) {
    std::ifstream table(root / "proc/self/cgroup");
    for (std::string number, controllers, path; std::getline(table, number, ':') &&
                                                std::getline(table, controllers, ':') &&
                                                std::getline(table, path);) {
        if (lists_controller(controllers, controller)) return path;
    }
    return std::nullopt;
}

// The table of mounts writes a space as \040.
fs::path unescaped_path(std::string text) {
    for (std::size_t at = 0; (at = text.find('\\', at)) < text.size() && at + 3 < text.size(); ++at)
        text.replace(at, 4, 1, static_cast<char>(std::stoi(text.substr(at + 1, 3), nullptr, 8)));
    return text;
}

// A container's mount shows only the part of the tree under `top`, and its own group may be called "/".
std::optional<fs::path> path_within_mount(const fs::path& group, const fs::path& top) {
    fs::path within = group.lexically_relative(top);
    if (!within.empty() && *within.begin() != "..") return within;
    if (group == "/" || top.string().starts_with("/..")) return fs::path();
    return std::nullopt;
}

// Of the process's group and those ancestors that are mounted. An empty `controller` stands for version 2.
std::vector<fs::path> cgroup_folders(const fs::path& root, const std::string& controller) {
    std::vector<fs::path> folders;
    const std::optional<fs::path> group = own_cgroup(root, controller);
    std::ifstream mounts(root / "proc/self/mountinfo");
    for (std::string line; group && std::getline(mounts, line);) {
        if (line.find(controller.empty() ? " - cgroup2 " : " - cgroup ") == std::string::npos) continue;
        // ID PARENT DEVICE TOP MOUNT_POINT ... - TYPE SOURCE OPTIONS
        std::istringstream words(line);
        const std::vector<std::string> fields(std::istream_iterator<std::string>(words), {});
        if (fields.size() < 5 || (!controller.empty() && !lists_controller(fields.back(), controller)))
            continue;
        std::optional<fs::path> within = path_within_mount(*group, unescaped_path(fields[3]));
        if (!within) continue;
        folders.push_back(root / unescaped_path(fields[4]).relative_path());
        for (const fs::path& name : *within) {
            if (name != ".") folders.push_back(folders.back() / name);
        }
    }
    return folders;
}

// "max" and -1 mean that there is no limit.
std::optional<std::size_t> next_amount(std::istream&& file) {
    long long amount = -1;
    return file >> amount && amount >= 0 ? std::optional<std::size_t>(amount) : std::nullopt;
}

std::optional<std::size_t> memory_statistic(const fs::path& folder, const std::string& key) {
    std::ifstream table(folder / "memory.stat");
    for (std::string word; table >> word;) {
        if (word == key) return next_amount(std::move(table));
    }
    return std::nullopt;
}

struct MemoryFiles {
    const char* controller;
    const char* limit;
    const char* usage;
    std::string prefix;  // of the statistics that count the descendants too
};

void limit_memory(CgroupLimits& limits, const fs::path& root, const MemoryFiles& files) {
    for (const fs::path& folder : cgroup_folders(root, files.controller)) {
        // Version 1 also tells of ancestors that a container cannot see.
        const std::size_t limit =
            std::min(next_amount(std::ifstream(folder / files.limit)).value_or(SIZE_MAX),
                     memory_statistic(folder, "hierarchical_memory_limit").value_or(SIZE_MAX));
        if (limit == SIZE_MAX) continue;
        std::size_t held = next_amount(std::ifstream(folder / files.usage)).value_or(0);
        // The kernel gives up its caches before it kills.
        for (const char* cache : {"active_file", "inactive_file", "slab_reclaimable"})
            held -= std::min(held, memory_statistic(folder, files.prefix + cache).value_or(0));
        limits.bytes = std::min(limits.bytes, limit);
        limits.free_bytes = std::min(limits.free_bytes, limit - std::min(limit, held));
    }
}

void limit_cores(CgroupLimits& limits, std::optional<std::size_t> quota, std::optional<std::size_t> period) {
    if (!quota || !period || *period == 0) return;
    limits.cores =
        static_cast<int>(std::clamp<std::size_t>((*quota + *period - 1) / *period, 1, limits.cores));
}

}  // namespace

CgroupLimits cgroup_limits(const fs::path& root) {
    CgroupLimits limits;
    limit_memory(limits, root, {"", "memory.max", "memory.current", ""});
    limit_memory(limits, root, {"memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"});
    for (const fs::path& folder : cgroup_folders(root, "")) {
        std::size_t quota = 0;
        std::size_t period = 0;
        if (std::ifstream(folder / "cpu.max") >> quota >> period) limit_cores(limits, quota, period);
    }
    for (const fs::path& folder : cgroup_folders(root, "cpu")) {
        limit_cores(limits, next_amount(std::ifstream(folder / "cpu.cfs_quota_us")),
                    next_amount(std::ifstream(folder / "cpu.cfs_period_us")));
    }
    return limits;
}

}  // namespace spume
