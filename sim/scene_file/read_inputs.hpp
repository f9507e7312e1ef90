// The meshes and tables that a scene names.
#pragma once

#include <filesystem>

#include "sim/core/error.hpp"
#include "sim/scene/scene.hpp"
#include "sim/scene_file/entry.hpp"

namespace spume::scene_file {

class Inputs {
  public:
    // Paths are relative to `folder`. Only the scene's spacing and time are used.
    Inputs(std::filesystem::path folder, const Scene& scene) : folder_(std::move(folder)), scene_(scene) {}

    Mesh mesh(const Entry& entry);
    // A measured record need not span the run.
    Signal signal(const Entry& entry, bool spans_run = true) const;

  private:
    InputFile read(const Entry& name) const;

    std::filesystem::path folder_;
    const Scene& scene_;
    std::size_t triangles_ = 0;
};

// Refuses a mesh that has no `scale`, and a size that suggests another unit than metres.
void check_mesh_units(const Entry& root, const Scene& scene);

// Gives an error of `read` the place of the entry that names the file.
template <class Read>
auto blaming(const Entry& entry, std::string_view file, Read read) {
    try {
        return read();
    } catch (const Error& error) {
        entry.fail(file.empty() ? error.what() : std::string(file) + ": " + error.what());
    }
}

}  // namespace spume::scene_file
