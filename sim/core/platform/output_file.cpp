#include "sim/core/platform/output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <utility>
#include "sim/core/platform/platform.hpp"

namespace spume {
namespace {

namespace fs = std::filesystem;

void write_in_place(const fs::path& path, const std::function<void(OutputFile&)>& fill) {
    OutputFile file(path);
    fill(file);
    file.close();
}

bool is_special(const fs::path& path) {
    std::error_code ignored;
    const fs::file_status status = fs::symlink_status(path, ignored);
    return fs::is_symlink(status) || fs::is_other(status);
}

}  // namespace

Error io_error(std::string_view action, const fs::path& path, std::error_code reason) {
    const char* remedy = reason == std::errc::file_too_large
                             ? "; raise the limit on a file's size (ulimit -f), or use another file system"
                             : "";
    return {ExitCode::failure,
            fmt::format("cannot {} {}: {}{}", action, path.string(), reason.message(), remedy)};
}

Error io_error(std::string_view action, const fs::path& path) {
    return io_error(action, path, {errno, std::generic_category()});
}

void create_folder(const fs::path& path) {
    std::error_code reason;
    fs::create_directories(path, reason);
    if (reason) throw io_error("create the folder", path, reason);
}

OutputFile::OutputFile(fs::path path, Start start) : path_(std::move(path)) {
    const std::string name = path_.string();
    file_.reset(std::fopen(name.c_str(), start == Start::afresh ? "wb" : "ab"));
    if (!file_) throw io_error("write", path_);
    std::setvbuf(file_.get(), nullptr, _IONBF, 0);
}

void OutputFile::write(std::string_view bytes) {
    if (bytes.empty()) return;
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
        throw io_error("write", path_);
}

void OutputFile::force_to_disk() {
    if (!sync_to_disk(file_.get())) throw io_error("write", path_);
}

void OutputFile::close() {
    if (std::fclose(file_.release()) != 0) throw io_error("write", path_);
}

void write_atomically(const fs::path& path, const std::function<void(OutputFile&)>& fill) {
    if (is_special(path)) {
        write_in_place(path, fill);
        return;
    }
    const fs::path partial = fs::path(path).concat(partial_suffix);
    try {
        write_in_place(partial, fill);
        std::error_code reason;
        fs::rename(partial, path, reason);
        if (reason) throw io_error("replace", path, reason);
    } catch (...) {
        std::error_code ignored;
        fs::remove(partial, ignored);
        throw;
    }
}

}  // namespace spume
