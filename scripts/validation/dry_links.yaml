# A pendulum, a mass on a spring and a hanging chain, in the air beside a cup of water.
version: 1
dimensions: 2
spacing: 0.01
time: {end: 10}

fluids:
  - box: {min: [-1, 0], max: [-0.98, 0.02]}

solids:
  - {box: {min: [-1, 0], max: [-0.98, 0.02]}, container: true}
  - {name: bob, sphere: {center: [0.5, 0], radius: 0.03}, floating: {density: 2000}}
  - {name: mass, sphere: {center: [1, 0], radius: 0.03}, floating: {mass: 2}}
  - {name: post, sphere: {center: [2.8, 0], radius: 0.03}, floating: {mass: 2, locked: [x, y, angle]}}

links:
  - {name: pendulum, body: bob, hinge: {point: [0, 0]}}
  - {name: spring, body: mass, spring: {point: [1, 0], anchor: [1, 0.3]}, stiffness: 200}
  - name: chain
    body: post
    line: {point: [2.8, 0], anchor: [2, 0], length: 1, mass_per_length: 0.1, axial_stiffness: 1e7, diameter: 0.004}

probes:
  - {name: pendulum, link: pendulum}
  - {name: spring, link: spring}
  - {name: chain, link: chain}

output: {probes_every: 0.005, frames_every: 0}
