// What the Tab key offers.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace spume {

inline constexpr std::array<std::string_view, 3> shell_names{"bash", "zsh", "fish"};

// Of the program, or of one of its commands.
struct Outline {
    struct Option {
        std::string name;  // an operand's has no dashes
        bool takes_value = false;
        std::vector<std::string> choices;
    };

    std::string name;
    std::vector<Option> options{};
    std::vector<Outline> commands{};
};

// What the last of the words may become. Where there is nothing, the shell offers files.
std::vector<std::string> completions(const Outline& program, const std::vector<std::string>& words);

std::string completion_script(const std::string& shell);

}  // namespace spume
