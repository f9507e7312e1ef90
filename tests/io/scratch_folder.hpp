#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "sim/core/error.hpp"

namespace spume::io_test {

// Gives each test an empty folder.
class ScratchFolder : public testing::Test {
  protected:
    ScratchFolder() { std::filesystem::create_directories(folder); }

    ~ScratchFolder() override {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }

    void put(const std::string& name, const std::string& text = "") const {
        std::filesystem::create_directories((folder / name).parent_path());
        std::ofstream(folder / name) << text;
    }

    std::string read(const std::string& name) const {
        std::ostringstream text;
        text << std::ifstream(folder / name).rdbuf();
        return text.str();
    }

    std::vector<std::string> files() const {
        std::vector<std::string> names;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder).string());
        }
        return names;
    }

    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("spume-io-" + std::to_string(std::random_device()()));
};

// While it lives, writes stop part of the way and then fail, as they do on a full disk.
class FileSizeLimit {
  public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &original_);
        const rlimit lowered{bytes, original_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &lowered);
    }

    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &original_);
        std::signal(SIGXFSZ, handler_);
    }

  private:
    void (*handler_)(int);
    rlimit original_{};
};

inline auto fails_with(ExitCode code, const std::string& words) {
    return testing::Throws<Error>(testing::AllOf(testing::Property(&Error::code, code),
                                                 testing::Property(&Error::what, testing::HasSubstr(words))));
}

}  // namespace spume::io_test
