#include "app/command_line/completion.hpp"

#include <algorithm>

#include "app/shipped_scenes.hpp"
#include "sim/core/platform/platform.hpp"
#include "sim/files/text_file.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume {

namespace {

using Words = std::vector<std::string>;

// A list's items have numbers, which only the scene knows.
void add_keys(const scene_file::Type& section, const std::string& path, Words& keys) {
    for (const scene_file::Key& key : section.keys) {
        const std::string name = path + std::string(key.name);
        if (key.type.kind == scene_file::Type::Kind::section) {
            add_keys(key.type, name + '.', keys);
        } else {
            keys.push_back(name + '=');
        }
    }
}

bool begins_a_local_file(const std::string& start) {
    std::error_code unreadable;
    return std::ranges::any_of(std::filesystem::directory_iterator(".", unreadable), [&](const auto& entry) {
        return entry.path().filename().string().starts_with(start);
    });
}

Words values_of(const Outline::Option& option, const std::string& start) {
    Words values = option.choices;
    if (option.name == "--set" || option.name == "--vary") add_keys(scene_file::scene_type(3), "", values);
    if (option.name == "SCENE" && !begins_a_local_file(start)) {
        for (const ShippedScene& scene : shipped_scenes()) values.push_back(scene.name());
    }
    return values;
}

Words candidates(const Outline& command, const Words& words) {
    const std::string& start = words.back();
    const auto before =
        std::ranges::find(command.options, words.size() > 1 ? words.end()[-2] : "", &Outline::Option::name);
    if (before != command.options.end() && before->takes_value) return values_of(*before, start);

    Words names;
    for (const Outline& inner : command.commands) names.push_back(inner.name);
    for (const Outline::Option& option : command.options) {
        const bool is_operand = !option.name.starts_with('-');
        if (is_operand && !start.starts_with('-')) return values_of(option, start);
        if (!is_operand && start.starts_with('-')) names.push_back(option.name);
    }
    return names;
}

}  // namespace

Words completions(const Outline& program, const Words& words) {
    const auto command = std::ranges::find(program.commands, words.front(), &Outline::name);
    if (words.size() > 1 && command == program.commands.end()) return {};
    Words found = candidates(words.size() > 1 ? *command : program, words);
    std::erase_if(found, [&](const std::string& word) { return !word.starts_with(words.back()); });
    return found;
}

std::string completion_script(const std::string& shell) {
    return read_file(program_folder() / "assets/completion" / ("spume." + shell));
}

}  // namespace spume
