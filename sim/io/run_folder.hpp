#pragma once

#include <filesystem>
#include <string>

#include "sim/core/platform/platform.hpp"
#include "sim/io/summary.hpp"
#include "sim/shapes/shape.hpp"

namespace spume {

bool has_held_a_run(const std::filesystem::path& path);

// What `overwrite` removes, before a run with those spectra.
std::vector<std::filesystem::path> files_of_run(const std::filesystem::path& folder,
                                                const std::vector<std::string>& spectra = {});

// Refuses a path that is no folder, one where the user's files would be replaced and, unless `overwrite` is
// set, one that holds a run. Changes nothing.
void check_run_folder(const std::filesystem::path& path, bool overwrite,
                      const std::vector<std::string>& spectra = {});

// The folder of one run, which no other run can take while this object lives.
class RunFolder {
  public:
    // Creates the folder. With `overwrite`, removes the files of an earlier run and leaves all others.
    RunFolder(std::filesystem::path path, bool overwrite, const std::vector<std::string>& spectra = {});

    // Takes a folder that exists, and leaves its run as it is.
    explicit RunFolder(std::filesystem::path path);

    void remove_run(const std::vector<std::string>& spectra);
    const std::filesystem::path& path() const { return path_; }

    void write_scene(const std::string& yaml, const std::vector<InputFile>& inputs = {});

  private:
    void take_lock();

    std::filesystem::path path_;
    FileLock lock_;
};

}  // namespace spume
