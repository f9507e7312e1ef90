#include "sim/files/text_file.hpp"

#include <fmt/format.h>

#include <fstream>

#include "sim/core/limits.hpp"
#include "sim/core/platform/output_file.hpp"
#include "sim/core/platform/platform.hpp"
#include "sim/core/units.hpp"

namespace spume {

void write_text_file(const std::filesystem::path& path, std::string_view text) {
    write_atomically(path, [text](OutputFile& file) { file.write(text); });
}

std::string read_file(const std::filesystem::path& path) {
    const auto refuse = [&](std::error_code reason) {
        throw Error(ExitCode::bad_input, io_error("read", path, reason).what());
    };
    // Its size is that of the open file, which a rename cannot change.
    std::ifstream stream(path, std::ios::binary | std::ios::ate);
    if (!stream) refuse({errno, std::generic_category()});
    if (!std::filesystem::is_regular_file(path)) refuse(std::make_error_code(std::errc::invalid_argument));
    std::string bytes(static_cast<std::size_t>(stream.tellg()), '\0');
    stream.seekg(0).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (!stream) refuse(std::make_error_code(std::errc::io_error));
    return bytes;
}

std::string read_input(const std::filesystem::path& path) {
    std::error_code unreadable;
    const std::uintmax_t size = std::filesystem::file_size(path, unreadable);
    const auto refuse_above = [&](std::size_t most, const std::string& bound) {
        if (unreadable || size <= most) return;
        throw Error(ExitCode::bad_input,
                    fmt::format("{} has {}, and {}; export it more coarsely", path.string(),
                                format_bytes(static_cast<double>(size)), bound));
    };
    refuse_above(scene_limits::input_bytes,
                 fmt::format("the limit is {} GiB", scene_limits::input_bytes >> 30));
    const std::size_t room = available_host_bytes();
    refuse_above(room, format_bytes(static_cast<double>(room)) + " of memory is free");
    return read_file(path);
}

}  // namespace spume
