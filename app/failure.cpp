#include "app/failure.hpp"

#include <cstdio>

namespace spume {

Error caught_error() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return {ExitCode::unavailable, "the host is out of memory; use a larger spacing"};
    } catch (const std::exception& error) {
        return {ExitCode::failure, error.what()};
    }
}

ExitCode tell_user(const Error& error) {
    std::fprintf(stderr, "spume: %s\n", error.what());
    return error.code();
}

}  // namespace spume
