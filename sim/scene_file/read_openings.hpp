#pragma once

#include "sim/scene_file/read_inputs.hpp"

namespace spume::scene_file {

Gate read_gate(const Entry& entry, const Scene& scene);
Inlet read_inlet(const Entry& entry, const Scene& scene, const Inputs& inputs);
Outlet read_outlet(const Entry& entry, const Scene& scene);

}  // namespace spume::scene_file
