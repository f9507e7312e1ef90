#include "sim/core/platform/platform.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>

#include "sim/core/error.hpp"
#include "sim/core/platform/card_identity.hpp"
#include "sim/core/platform/cgroups.hpp"
#include "sim/core/platform/output_file.hpp"

namespace spume {

namespace {

// What follows the colon on the first line that starts with `key`, in one of the kernel's tables.
std::string table_entry(const char* file, const std::string& key) {
    std::ifstream table(file);
    for (std::string line; std::getline(table, line);) {
        if (!line.starts_with(key)) continue;
        return line.substr(std::min(line.find_first_not_of(" \t", line.find(':') + 1), line.size()));
    }
    return {};
}

template <class Stream>
std::optional<std::size_t> number_in(Stream stream, int base = 10) {
    std::size_t number = 0;
    if (stream >> std::setbase(base) >> number) return number;
    return std::nullopt;
}

std::optional<std::size_t> kilobytes_entry(const char* file, const std::string& key) {
    const auto kilobytes = number_in(std::istringstream(table_entry(file, key)));
    return kilobytes ? std::optional(*kilobytes * 1024) : std::nullopt;
}

constexpr std::size_t thread_stack_bytes = 4U << 20U;  // oneTBB's

std::size_t address_limit() {
    rlimit limit{};
    return getrlimit(RLIMIT_AS, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

}  // namespace

std::size_t available_host_bytes() {
    std::size_t bytes = kilobytes_entry("/proc/meminfo", "MemAvailable").value_or(SIZE_MAX);
    const auto keep_within = [&](std::size_t limit, const char* usage) {
        bytes =
            std::min(bytes, limit - std::min(limit, kilobytes_entry("/proc/self/status", usage).value_or(0)));
    };
    const CgroupLimits group = cgroup_limits();
    bytes = std::min(bytes, group.free_bytes);
    keep_within(group.bytes, "VmRSS");
    const std::size_t stacks = thread_stack_bytes * static_cast<std::size_t>(usable_cores());
    keep_within(address_limit() - std::min(address_limit(), stacks), "VmSize");
    return bytes;
}

void spare_address_space() {
    // Each thread's own arena would reserve 64 MiB.
    if (address_limit() != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
}

std::string processor_name() {
    const std::string name = table_entry("/proc/cpuinfo", "model name");
    return name.empty() ? "the CPU" : name;
}

bool has_nvidia_card() {
    constexpr std::size_t display_class = 0x03;
    std::error_code absent;
    for (const auto& device : std::filesystem::directory_iterator("/sys/bus/pci/devices", absent)) {
        if (number_in(std::ifstream(device.path() / "vendor"), 16) == nvidia_vendor &&
            number_in(std::ifstream(device.path() / "class"), 16).value_or(0) >> 16 == display_class) {
            return true;
        }
    }
    // WSL and some sandboxes show no bus.
    return std::filesystem::exists("/dev/nvidiactl", absent) ||
           std::filesystem::exists("/usr/lib/wsl/lib/libcuda.so.1", absent);
}

bool stderr_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::string host_name() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

int usable_cores() {
    cpu_set_t cores;
    static const int quota = cgroup_limits().cores;
    return std::min(sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1, quota);
}

bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

// NFS grants an exclusive lock only on a file that is open for writing.
FileLock::FileLock(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) throw io_error("write", path);
}

FileLock::~FileLock() {
    close(descriptor_);
}

void FileLock::wait() {
    while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
}

bool FileLock::try_lock() {
    return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

ChildProcess::ChildProcess(std::vector<std::string> command, const std::filesystem::path& log) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    const pid_t parent = getpid();
    id_ = fork();
    if (id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start " + command.front());
    if (id_ > 0) return;
    const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    // An orphan would keep its folder locked.
    const bool is_tied = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent;
    if (is_tied && dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0)
        execv(arguments.front(), arguments.data());
    _exit(static_cast<int>(ExitCode::failure));
}

ChildProcess::~ChildProcess() {
    ask_to_stop();
    if (!code_) waitpid(id_, nullptr, 0);
}

void ChildProcess::ask_to_stop() const {
    if (!code_) kill(id_, SIGTERM);
}

std::optional<int> ChildProcess::exit_code() {
    if (int status = 0; !code_ && waitpid(id_, &status, WNOHANG) == id_)
        code_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    return code_;
}

MappedFile::MappedFile(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    struct stat status{};
    const bool is_open = file >= 0 && fstat(file, &status) == 0;
    size_ = static_cast<std::size_t>(status.st_size);
    if (size_ > 0) start_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file, 0);
    const std::error_code reason(errno, std::generic_category());
    if (file >= 0) close(file);
    if (!is_open || start_ == MAP_FAILED)
        throw Error(ExitCode::bad_input, io_error("read", path, reason).what());
}

MappedFile::~MappedFile() {
    if (size_ > 0) munmap(start_, size_);
}

SharedLibrary::SharedLibrary(const std::string& file)
    : handle_(dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
    if (handle_ == nullptr) throw Error(ExitCode::unavailable, dlerror());
}

void* SharedLibrary::symbol(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) throw Error(ExitCode::unavailable, dlerror());
    return address;
}

void reserve_room(const std::filesystem::path& path, std::size_t bytes) {
    const int file = open(path.c_str(), O_RDWR | O_CLOEXEC);
    if (file < 0) throw io_error("write", path);
    const int reason = posix_fallocate(file, lseek(file, 0, SEEK_END), static_cast<off_t>(bytes));
    close(file);
    if (reason != 0) throw io_error("write", path, {reason, std::generic_category()});
}

std::filesystem::path program_folder() {
    Dl_info symbol{};
    link_map* file = nullptr;
    dladdr1(reinterpret_cast<void*>(&address_limit), &symbol, reinterpret_cast<void**>(&file),
            RTLD_DL_LINKMAP);
    // The program itself has no name there.
    if (*file->l_name != 0) return std::filesystem::path(file->l_name).parent_path();
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::error_code become_program(const std::filesystem::path& program, char** arguments) {
    execv(program.c_str(), arguments);
    return {errno, std::generic_category()};
}

}  // namespace spume
