#pragma once

#include <filesystem>

namespace spume {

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

}  // namespace spume
