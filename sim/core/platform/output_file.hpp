#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>
#include <system_error>

#include "sim/core/error.hpp"

namespace spume {

// "cannot ACTION PATH: REASON", with ExitCode::failure.
Error io_error(std::string_view action, const std::filesystem::path& path, std::error_code reason);

// The same, with the reason in errno.
Error io_error(std::string_view action, const std::filesystem::path& path);

// Creates a folder and its parents, unless they exist.
void create_folder(const std::filesystem::path& path);

// Whether a file is emptied when it is opened, or written on from its end.
enum class Start { afresh, at_end };

// A file whose every failure is an Error. It has no buffer, so write large pieces.
class OutputFile {
  public:
    explicit OutputFile(std::filesystem::path path, Start start = Start::afresh);

    void write(std::string_view bytes);
    // So that it outlasts a power cut.
    void force_to_disk();

    // Network file systems may report a full disk only here.
    void close();

    const std::filesystem::path& path() const { return path_; }

  private:
    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, Closer> file_;
};

// Lengthens a file by so many zeros, for which the disk then has room.
void reserve_room(const std::filesystem::path& path, std::size_t bytes);

// Ends the name of a file until it is complete.
inline constexpr std::string_view partial_suffix = ".partial";

// Readers of `path` see what it held before or all that `fill` wrote, never a part.
// A link, pipe or device such as /dev/stdout is written through instead, since renaming would destroy it.
void write_atomically(const std::filesystem::path& path, const std::function<void(OutputFile&)>& fill);

}  // namespace spume
