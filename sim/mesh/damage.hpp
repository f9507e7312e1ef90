// What the checks of STL and OBJ files share.
#pragma once

#include <string>
#include <string_view>

#include "sim/error.hpp"

namespace spume::mesh {

inline constexpr std::string_view blanks = " \t\r\n\x1A";

[[noreturn]] inline void refuse(const std::string& problem) {
    throw Error(ExitCode::bad_input, problem);
}

inline std::string_view last_line(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    return text.substr(text.find_last_of("\r\n") + 1);
}

}  // namespace spume::mesh
