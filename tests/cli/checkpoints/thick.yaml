# The run in thick/ was stored by version 0.1.0, which took this viscosity explicitly.
dimensions: 2
spacing: 0.01
gravity: [8, 0]
time: {end: 0.01}
solver: {sound_speed: 10}
domain: {periodic: [x]}
materials: {oil: {kinematic_viscosity: 0.2}}
fluids: [{material: oil, box: {min: [0, 0], max: [0.08, 0.1]}}]
solids: [{box: {min: [0, 0], max: [0.08, 0.1]}, container: true, wall: no_slip}]
output: {probes_every: 0.01, frames_every: 0, pictures: 0}
