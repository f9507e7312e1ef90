#include "render/film.hpp"

#include "sim/core/platform/output_file.hpp"
#include "sim/files/owned_files.hpp"

namespace spume::render {
namespace {

std::vector<std::filesystem::path> pictures_in(const std::filesystem::path& folder) {
    return files_named(folder, [](std::string_view name) { return is_numbered(name, "frame_", ".png"); });
}

}  // namespace

Film::Film(std::filesystem::path folder, bool overwrite) : folder_(std::move(folder)) {
    check_is_folder(folder_);
    if (!overwrite) check_is_free(folder_, "pictures", pictures_in(folder_));
}

void Film::add(Picture picture) {
    if (pictures_ == 0) {
        create_folder(folder_);
        remove_files(pictures_in(folder_));
    }
    writers_.start([file = folder_ / numbered("frame_", pictures_++, ".png"), picture = std::move(picture)] {
        write_png(file, picture);
    });
}

}  // namespace spume::render
