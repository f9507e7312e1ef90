# The sphere of Kramer et al. (2021), let go 0.09 m above its resting place, where the water is 0.9 m deep.
version: 1
spacing: 0.0125
gravity: [0, 0, -9.82]
time: {end: 2.7}
materials: {water: {density: 998.2}}

fluids:
  - box: {min: [-1.5, -1.5, 0], max: [1.5, 1.5, 0.8994]}

solids:
  - {box: {min: [-1.5, -1.5, 0], max: [1.5, 1.5, 1.1]}, container: true, open: [z_max]}
  - name: sphere
    sphere: {center: [0, 0, 0.99], radius: 0.15}
    floating: {mass: 7.056, center_of_mass: [0, 0, 0.9552], inertia: [0.09825, 0.09825, 0.07305]}

probes:
  - {name: sphere, pose: sphere}

output: {frames_every: 0}
