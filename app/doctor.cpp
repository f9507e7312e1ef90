// spume doctor: every backend, device and library; found or not, why, and the remedy.
#include <fmt/format.h>

#include <cstdio>

#include "app/commands.hpp"
#include "app/mpi.hpp"
#include "app/view/refusal.hpp"
#include "backends/cuda/cuda_backend.hpp"
#include "backends/cuda/library.hpp"
#include "render/gpu.hpp"
#include "sim/api/version.hpp"
#include "sim/core/units.hpp"

namespace spume {

namespace {

void print_problem(std::string_view subject, const Problem& problem) {
    fmt::print("  no   {}{}\n       remedy: {}\n", subject, problem.cause, problem.remedy);
}

// A driver can list a device that then fails to open, or whose doubles are not what they claim.
void try_precision(BackendKind kind, Precision precision, int device, const std::string& title) {
    try {
        open_backend({kind, precision, device});
        fmt::print("  ok   {}, {}\n", title, name_of(precision));
    } catch (const Error& error) {
        fmt::print("  no   {}, {}: {}\n", title, name_of(precision), error.what());
    }
}

void print_backend(BackendKind kind) {
    fmt::print("\n{}\n", name_of(kind));
    std::fflush(stdout);  // so that a driver that crashes shows which it was
    const Survey survey = survey_of(kind);
    if (survey.problem) print_problem("", *survey.problem);
    for (int index = 0; const Device& device : survey.devices) {
        const std::string title = fmt::format("device {}: {} ({}; {}{})", index, device.name, device.driver,
                                              format_bytes(static_cast<double>(device.memory_bytes)),
                                              device.software ? "; software, and slow" : "");
        if (const auto& problem = device.hidden ? device.hidden : device.problem) {
            print_problem(title + ": ", *problem);
        } else {
            try_precision(kind, Precision::fp32, index, title);
            if (device.fp64_problem) {
                print_problem(title + ", fp64: ", *device.fp64_problem);
            } else {
                try_precision(kind, Precision::fp64, index, title);
            }
        }
        ++index;
    }
}

void print_cuda_libraries() {
    const CudaFacts facts = gather_cuda_facts();
    if (facts.toolkit_version == 0) return;
    fmt::print("\nlibraries of CUDA {} (Spume runs without them)\n",
               cuda_version_text(facts.toolkit_version));
    for (const CudaLibrary& library :
         {cusparse_library(facts.toolkit_version), cufft_library(facts.toolkit_version)}) {
        if (const auto problem = library_problem(library)) {
            print_problem(library.name + ": ", *problem);
        } else {
            fmt::print("  ok   {}: {}\n", library.name, library.file);
        }
    }
}

void print_mpi() {
    fmt::print("\nMPI (only for one run over several ranks)\n");
    const auto found = find_mpi();
    const auto* problem = std::get_if<Problem>(&found);
    problem != nullptr ? print_problem("", *problem)
                       : fmt::print("  ok   {}\n", std::get<std::string>(found));
}

void print_drawing() {
    fmt::print("\ndrawing (`spume view` also needs a display)\n");
    try {
        fmt::print("  ok   on {}\n", render::Gpu().device.physical().name);
    } catch (const Error& error) {
        fmt::print("  no   {}\n", error.what());
    }
    if (const auto problem = view::window_library_problem()) {
        print_problem("", *problem);
    } else {
        fmt::print("  ok   GLFW\n");
    }
}

}  // namespace

void doctor_command() {
    fmt::print("Spume {} ({})\n", version(), commit());
    for (const BackendKind kind : {BackendKind::cpu, BackendKind::cuda, BackendKind::vulkan})
        print_backend(kind);
    print_cuda_libraries();
    print_mpi();
    print_drawing();
    fmt::print("\n--backend auto takes {}\n", describe(open_backend({})));
}

}  // namespace spume
