#include "sim/api/version.hpp"

namespace spume {

std::string version() {
    return SPUME_VERSION;
}

std::string commit() {
    return SPUME_COMMIT;
}

}  // namespace spume
