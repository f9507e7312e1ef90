// The limits that Linux's control groups, of version 1 or 2, put on this process.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>

namespace spume {

// Each is the least over the process's group and all its ancestors: Slurm limits the job, and puts the
// process two levels below it.
struct CgroupLimits {
    std::size_t bytes = SIZE_MAX;
    std::size_t free_bytes = SIZE_MAX;            // less what the group's processes hold
    int cores = std::numeric_limits<int>::max();  // the CPU quota, rounded up
};

// `root` is where /proc and the mounts are found.
CgroupLimits cgroup_limits(const std::filesystem::path& root = "/");

}  // namespace spume
