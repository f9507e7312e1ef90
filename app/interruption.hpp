// SIGINT and SIGTERM ask a command to stop in good order. A second SIGINT kills it.
#pragma once

namespace spume {

void catch_interruptions();
bool is_interrupted();

}  // namespace spume
