// What Spume asks of the operating system. A port replaces platform.cpp, cgroups.cpp and processes.cpp.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace spume {

enum class System { posix, windows };

#ifdef _WIN32
inline constexpr System this_system = System::windows;
#else
inline constexpr System this_system = System::posix;
#endif

// What this process can still take, within its control groups' and its own limits.
std::size_t available_host_bytes();
// Under a limit on addresses, as batch queues set, keeps threads from using it up. Call it before any starts.
void spare_address_space();

std::string processor_name();
std::string host_name();

// With or without its driver.
bool has_nvidia_card();

bool stderr_is_terminal();
// Those that this process may run on, and no more than its CPU quota can keep busy.
int usable_cores();
// On failure, errno has the reason.
bool sync_to_disk(std::FILE* file);

// An advisory lock on a file, which is created if need be. It ends with the object or with the process.
class FileLock {
  public:
    explicit FileLock(const std::filesystem::path& path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    // False if someone else holds the lock. On a file system without locks, nobody does.
    bool try_lock();
    // Until it is ours.
    void wait();

  private:
    int descriptor_;
};

// A file's bytes, which the system reads as they are needed. Throws Error(ExitCode::bad_input).
class MappedFile {
  public:
    explicit MappedFile(const std::filesystem::path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }

  private:
    void* start_ = nullptr;
    std::size_t size_ = 0;
};

// Once loaded, it stays until the program ends. Both throw Error with the loader's own message.
class SharedLibrary {
  public:
    explicit SharedLibrary(const std::string& file);

    template <class Signature>
    Signature* function(const char* name) const {
        return reinterpret_cast<Signature*>(symbol(name));
    }

  private:
    void* symbol(const char* name) const;

    void* handle_;
};

// A program whose output goes to a file. It does not outlive this object, or this process.
class ChildProcess {
  public:
    ChildProcess(std::vector<std::string> command, const std::filesystem::path& log);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    void ask_to_stop() const;
    // None while it runs. If a signal killed it, minus that signal's number.
    std::optional<int> exit_code();

  private:
    int id_;
    std::optional<int> code_;
};

// Where this program's own file is, with links followed; in Python, the package's folder.
std::filesystem::path program_folder();

// Puts another program in this one's place, with the same arguments. Returns only the reason why it could
// not.
std::error_code become_program(const std::filesystem::path& program, char** arguments);

}  // namespace spume
