# Mud between two plates. The middle half stays under its yield stress, and moves as a plug. SI units.
version: 1
dimensions: 2
spacing: 0.0025
gravity: [0.32, 0]
time: {end: 10}

domain: {periodic: [x]}

materials:
  mud:
    density: 1000
    rheology: {model: bingham, yield_stress: 8, consistency: 1, regularization: 100}

fluids:
  - {material: mud, box: {min: [0, -0.05], max: [0.05, 0.05]}}

solids:
  - {name: channel, box: {min: [0, -0.05], max: [0.05, 0.05]}, container: true}

probes:
  - {name: centre, velocity: [0.025, 0]}

view: {color: shear_rate}
