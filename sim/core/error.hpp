#pragma once

#include <stdexcept>
#include <string>

namespace spume {

enum class ExitCode {
    done = 0,
    failure = 1,      // input/output, a lost device
    bad_input = 2,    // usage, a scene, an occupied folder
    unavailable = 3,  // backend, precision or memory
    diverged = 4,
    interrupted = 130,
};

// Why something cannot be used, and what the user can do about it.
struct Problem {
    std::string cause;
    std::string remedy;
};

// A failure that the user can act on. Its message names the cause and the remedy.
class Error : public std::runtime_error {
  public:
    Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    ExitCode code() const { return code_; }

  private:
    ExitCode code_;
};

}  // namespace spume
