#include "render/assets.hpp"

#include <fmt/format.h>

#include "sim/core/error.hpp"
#include "sim/core/platform/platform.hpp"

namespace spume::render {

std::filesystem::path asset(std::string_view name) {
    std::filesystem::path file = program_folder() / "assets" / name;
    if (std::filesystem::is_regular_file(file)) return file;
    throw Error(ExitCode::failure,
                fmt::format("{} is missing; keep the folder `assets` beside the program, or "
                            "install Spume again",
                            file.string()));
}

}  // namespace spume::render
