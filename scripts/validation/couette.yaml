# Oil between a rotor and a cup of twice its radius, at a Reynolds number of 10. It starts in its steady flow.
version: 1
dimensions: 2
spacing: 0.025
gravity: [0, 0]
time: {end: 4}

materials:
  oil: {kinematic_viscosity: 0.1}

fluids:
  - material: oil
    sphere: {center: [0, 0], radius: 2}
    velocity: ["-y*(4/(x^2 + y^2) - 1)/3", "x*(4/(x^2 + y^2) - 1)/3"]

solids:
  - {name: cup, sphere: {center: [0, 0], radius: 2}, container: true}
  - {name: rotor, sphere: {center: [0, 0], radius: 1}, motion: {rotation: {degrees: 180*t/pi}}}

probes:
  - {name: load, force: rotor}

output: {frames_every: 4}
