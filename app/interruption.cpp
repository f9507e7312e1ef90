#include "app/interruption.hpp"

#include <csignal>

namespace spume {

namespace {

volatile std::sig_atomic_t interrupted = 0;

// Launchers and batches pass on a SIGTERM that their children have had already.
void on_signal(int signal) {
    interrupted = 1;
    if (signal == SIGINT) std::signal(signal, SIG_DFL);
}

}  // namespace

void catch_interruptions() {
    std::signal(SIGINT, on_signal);
    std::signal(SIGTERM, on_signal);
}

bool is_interrupted() {
    return interrupted != 0;
}

}  // namespace spume
