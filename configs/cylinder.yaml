# A cylinder in a stream at Re 100 sheds a street of vortices. For Re 200, halve the viscosity. SI units.
version: 1
dimensions: 2
spacing: 0.005
gravity: [0, 0]
time: {end: 15}

materials:
  water: {density: 1000, kinematic_viscosity: 0.001}

fluids:
  # A puff across the wake starts the shedding early.
  - {box: {min: [-1.5, -2], max: [2, 2]}, velocity: [1, "0.5*exp(-100*((x-0.15)^2 + y^2))"]}

solids:
  - {name: channel, box: {min: [-1.5, -2], max: [2, 2]}, container: true, wall: free_slip}
  - {name: cylinder, sphere: {center: [0, 0], radius: 0.05}}

inlets:
  - {center: [-1.5, 0], direction: [1, 0], size: 4, speed: 1}
outlets:
  - {center: [2, 0], direction: [1, 0], size: 4}

probes:
  - {name: load, force: cylinder}

spectra:
  - {name: lift, probe: load_y}

output: {probes_every: 0.02}
view: {color: vorticity, range: [-30, 30]}
