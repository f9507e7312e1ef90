# An endless rough channel, 4 m wide and 2 m deep, on a slope of one in a thousand.
version: 1
spacing: 0.2
gravity: [0.00981, 0, -9.81]
time: {end: 400}
domain: {periodic: [x]}

fluids:
  - {box: {min: [0, 0, 0], max: [1.6, 4, 2]}, velocity: [1, 0, 0]}

solids:
  - {box: {min: [0, 0, 0], max: [1.6, 4, 4]}, container: true, open: [z_max], manning: 0.03}

probes:
  - {name: flow, discharge: {center: [0.8, 2, 2], direction: [1, 0, 0], size: [4, 4]}}

output: {frames_every: 0}
