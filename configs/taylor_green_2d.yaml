# The Taylor-Green vortices, in a periodic square at Re 100. Their energy decays as exp(-16 pi^2 t / Re). SI units.
version: 1
dimensions: 2
spacing: 0.01
gravity: [0, 0]
time: {end: 1}

domain: {min: [0, 0], max: [1, 1], periodic: [x, y]}

materials:
  water: {density: 1000, kinematic_viscosity: 0.01}

fluids:
  - box: {min: [0, 0], max: [1, 1]}
    velocity: ["-cos(2*pi*x)*sin(2*pi*y)", "sin(2*pi*x)*cos(2*pi*y)"]

spectra:
  - {name: flow, field: velocity}

output: {probes_every: 0.01, frames_every: 0.05}
view: {color: vorticity, range: [-12, 12]}
