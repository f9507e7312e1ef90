
#include <fmt/format.h>

#include "app/command_line/completion.hpp"
#include "app/command_line/grammar.hpp"
#include "sim/api/version.hpp"
#include "sim/core/message.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume {

namespace {

// Names the first argument that was not understood, and the command or option that it is nearest to.
[[noreturn]] void refuse_extras(const CLI::App& app) {
    const std::string extra = app.remaining(true).front();
    std::vector<std::string> names;
    if (app.get_subcommands().empty()) {
        for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
    } else {
        for (const CLI::Option* option : app.get_subcommands().front()->get_options()) {
            if (option->nonpositional()) names.push_back(option->get_name());
        }
    }
    const bool is_operand = !app.get_subcommands().empty() && !extra.starts_with('-');
    std::string advice = is_operand || extra == "help"
                             ? "see --help"
                             : scene_file::suggest(extra, scene_file::Names(names.begin(), names.end()));
    if (extra == "version" && !is_operand) advice = "did you mean '--version'?";
    for (const scene_file::Key& key : scene_file::scene_type(3).keys) {
        if (extra == fmt::format("--{}", key.name) && std::ranges::count(names, "--set") > 0)
            advice = fmt::format("change a key of the scene with --set {}=VALUE", key.name);
    }
    throw Error(ExitCode::bad_input, fmt::format("'{}' is not expected here; {}", extra, advice));
}

// CLI11 would take 010 for octal.
void read_whole_numbers_as_decimal(CLI::App& app) {
    const auto drop_zeros = [](std::string text) {
        const std::size_t first = text.starts_with('+') ? 1 : 0;
        while (text.size() > first + 1 && text[first] == '0') text.erase(first, 1);
        return text;
    };
    for (CLI::App* command : app.get_subcommands({})) {
        for (CLI::Option* option : command->get_options()) {
            const std::string type = option->get_type_name();
            if (type.starts_with("INT") || type.starts_with("UINT")) option->transform(drop_zeros);
        }
    }
}

// CLI11 gives them only as part of the help, as in TEXT:{fp32,fp64}.
std::vector<std::string> choices_of(const CLI::Option& option) {
    const std::string type = option.get_type_name();
    const std::size_t start = type.find('{');
    if (start == std::string::npos) return {};
    return CLI::detail::split(type.substr(start + 1, type.find('}') - start - 1), ',');
}

Outline outline_of(const CLI::App& command) {
    Outline outline{command.get_name()};
    for (const CLI::Option* option : command.get_options())
        outline.options.push_back({option->get_name(), option->get_expected_min() > 0, choices_of(*option)});
    for (const CLI::App* inner : command.get_subcommands({})) outline.commands.push_back(outline_of(*inner));
    return outline;
}

}  // namespace

ExitCode obey_command_line(int argc, char** argv) {
    CLI::App app("Spume simulates liquids with smoothed particle hydrodynamics.", "spume");
    app.set_version_flag("--version", "Spume " + version());
    app.require_subcommand(0, 1);
    CommandOptions options;
    add_commands(app, options, argv);
    read_whole_numbers_as_decimal(app);

    // The shells' scripts ask this of a line that is half typed, and so cannot be parsed.
    if (argc > 2 && std::string_view(argv[1]) == "--complete") {
        for (const std::string& word : completions(outline_of(app), {argv + 2, argv + argc}))
            fmt::print("{}\n", word);
        return ExitCode::done;
    }

    app.failure_message([](const CLI::App*, const CLI::Error& error) {
        return fmt::format("spume: {}; see --help\n", error.what());
    });
    try {
        app.parse(argc, argv);
    } catch (const CLI::ExtrasError&) {
        refuse_extras(app);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitCode::done : ExitCode::bad_input;
    }
    if (!app.get_subcommands().empty()) return ExitCode::done;
    fmt::print(stderr, "{}", app.help());
    return ExitCode::bad_input;
}

}  // namespace spume
