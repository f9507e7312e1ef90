// Control groups, on made-up machines.
#include "sim/core/platform/cgroups.hpp"

#include "tests/io/scratch_folder.hpp"

namespace spume::io_test {
namespace {

using testing::FieldsAre;

class Cgroups : public ScratchFolder {
  protected:
    void join(const std::string& groups, const std::string& mounts) const {
        put("proc/self/cgroup", groups);
        put("proc/self/mountinfo", "22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n" + mounts);
    }

    const CgroupLimits none;
};

TEST_F(Cgroups, AMachineWithoutThemHasNoLimits) {
    EXPECT_THAT(cgroup_limits(folder), FieldsAre(none.bytes, none.free_bytes, none.cores));
}

TEST_F(Cgroups, Version2TakesTheLeastOfAllAncestors) {
    join("0::/job/step/task\n", "30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
    put("sys/fs/cgroup/job/memory.max", "9000\n");
    put("sys/fs/cgroup/job/memory.current", "7000\n");
    put("sys/fs/cgroup/job/memory.stat", "anon 4000\ninactive_file 2000\nactive_file 1000\n");
    put("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
    put("sys/fs/cgroup/job/step/memory.max", "8000\n");
    put("sys/fs/cgroup/job/step/cpu.max", "400000 50000\n");
    put("sys/fs/cgroup/job/step/task/memory.max", "max\n");
    put("sys/fs/cgroup/job/step/task/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/other/memory.max", "1\n");
    EXPECT_THAT(cgroup_limits(folder), FieldsAre(8000, 5000, 3));
}

TEST_F(Cgroups, Version1HasATreeForEachController) {
    join("5:cpuset:/wrong\n4:memory:/job/task\n3:cpu,cpuacct:/slice/task\n0::/\n",
         "31 22 0:27 / /cg/set rw - cgroup cgroup rw,cpuset\n"
         "32 22 0:28 / /cg/my\\040memory rw - cgroup cgroup rw,memory\n"
         "33 22 0:29 / /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n");
    put("cg/my memory/job/memory.limit_in_bytes", "6000\n");
    put("cg/my memory/job/memory.usage_in_bytes", "3000\n");
    put("cg/my memory/job/memory.stat", "inactive_file 0\ntotal_inactive_file 2000\n");
    put("cg/my memory/job/task/memory.limit_in_bytes", "9223372036854771712\n");
    put("cg/cpu,cpuacct/slice/cpu.cfs_quota_us", "20000\n");
    put("cg/cpu,cpuacct/slice/cpu.cfs_period_us", "100000\n");
    put("cg/cpu,cpuacct/slice/task/cpu.cfs_quota_us", "-1\n");
    put("cg/cpu,cpuacct/slice/task/cpu.cfs_period_us", "100000\n");
    EXPECT_THAT(cgroup_limits(folder), FieldsAre(6000, 5000, 1));
}

TEST_F(Cgroups, AContainersMountBeginsAtItsOwnGroup) {
    put("cg/memory.limit_in_bytes", "6000\n");
    put("cg/inner/memory.limit_in_bytes", "5000\n");
    const auto bytes_in = [&](const std::string& group) {
        join("4:memory:" + group + "\n", "32 22 0:28 /docker/abc /cg ro - cgroup cgroup rw,memory\n");
        return cgroup_limits(folder).bytes;
    };
    EXPECT_EQ(bytes_in("/docker/abc"), 6000);
    EXPECT_EQ(bytes_in("/"), 6000);
    EXPECT_EQ(bytes_in("/docker/abc/inner"), 5000);
    EXPECT_EQ(bytes_in("/docker/abcd"), none.bytes);
    put("cg/memory.stat", "hierarchical_memory_limit 4000\n");
    EXPECT_EQ(bytes_in("/docker/abc"), 4000);
}

}  // namespace
}  // namespace spume::io_test
