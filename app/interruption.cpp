#include "app/interruption.hpp"

#include <csignal>
#include <initializer_list>

namespace spume {

namespace {

volatile std::sig_atomic_t interrupted = 0;

// Only a second SIGINT kills: mpirun and `spume batch` may forward a SIGTERM that has arrived already.
void on_signal(int signal) {
    interrupted = 1;
    if (signal == SIGINT) std::signal(signal, SIG_DFL);
}

}  // namespace

void catch_interruptions() {
    std::signal(SIGINT, on_signal);
    std::signal(SIGTERM, on_signal);
    // A terminal that closes also ends the reader of a pipe, such as tee. What nohup ignores stays ignored.
    for (const int signal : {SIGHUP, SIGPIPE}) {
        if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, on_signal);
    }
}

void survive_file_size_limit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

bool is_interrupted() {
    return interrupted != 0;
}

}  // namespace spume
