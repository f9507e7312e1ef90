# The Taylor-Green vortex in a periodic cube of side 2 pi, at Re 100, with 64 particles along it. SI units.
version: 1
spacing: 0.09817477042468103
gravity: [0, 0, 0]
time: {end: 10}

domain: {periodic: [x, y, z]}

materials:
  water: {density: 1, kinematic_viscosity: 0.01}

fluids:
  - box: {min: [0, 0, 0], max: [6.283185307179586, 6.283185307179586, 6.283185307179586]}
    velocity: ["sin(x)*cos(y)*cos(z)", "-cos(x)*sin(y)*cos(z)", 0]

spectra:
  - {name: flow, field: velocity, every: 1}

output: {probes_every: 0.1, frames_every: 0.5}
view: {color: vorticity}
