#include "sim/io/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "sim/io/output_file.hpp"

namespace spume {

// NFS grants an exclusive lock only on a file that is open for writing.
FileLock::FileLock(const std::filesystem::path& path)
    : descriptor_(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) throw io_error("write", path);
}

FileLock::~FileLock() {
    ::close(descriptor_);
}

void FileLock::wait() {
    while (::flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
}

bool FileLock::try_lock() {
    return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

}  // namespace spume
