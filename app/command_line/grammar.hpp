// Every command, with its options, its help and what it calls.
#pragma once

#include <CLI/CLI.hpp>

#include "app/commands.hpp"
#include "sim/core/error.hpp"

namespace spume {

// What the command line fills in.
struct CommandOptions {
    RunRequest run;
    BatchOptions batch;
    SceneOptions view;
    RenderOptions render;
    MeasureOptions measure;
    BenchOptions bench;
    SpectrumOptions spectrum;
    SceneOptions check;
    std::string shell;
};

void add_commands(CLI::App& app, CommandOptions& options, char** arguments);

// Runs the command that the arguments name.
ExitCode obey_command_line(int argc, char** argv);

}  // namespace spume
