# The tank of configs/sloshing_tank.yaml at its real thickness, so that its front and back walls drag.
version: 1
spacing: 0.0031
time: {end: 8.3}

materials:
  water: {density: 998, kinematic_viscosity: 8.96e-7}

fluids:
  - box: {min: [-0.45, -0.031, 0], max: [0.45, 0.031, 0.093]}

solids:
  - name: tank
    box: {min: [-0.45, -0.031, 0], max: [0.45, 0.031, 0.508]}
    container: true
    motion:
      rotation: {center: [0, 0, 0], axis: [0, -1, 0], degrees: "4*tanh(10*t^2)*sin(2*pi*(t - 0.17)/1.637)"}

probes:
  - {name: sensor, pressure: [-0.45, 0, 0.093], attached_to: tank}

output: {probes_every: 0.002}
