#pragma once

#include "sim/files/archive.hpp"
#include "sim/ranks/subdomain.hpp"

namespace spume {

// For a checkpoint that other ranks wrote, of which each of these has read some particles: cuts space anew,
// and gives the blocks of those that were last sorted into this rank's subdomain. `shift` is as in Rebasing.
Archive dealt_out(const Archive& archive, const Vec3& shift, const Ranks& ranks, Subdomain& subdomain);

}  // namespace spume
