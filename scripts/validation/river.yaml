# An endless river, 2 m deep, on a slope of one in a thousand. A case gives its bed a roughness.
version: 1
dimensions: 2
spacing: 0.05
gravity: [0.00981, -9.81]
time: {end: 400}
domain: {periodic: [x]}

fluids:
  - {box: {min: [0, 0], max: [1.2, 2]}, velocity: [1.4, 0]}

solids:
  - {name: bed, box: {min: [0, -0.4], max: [1.2, 0]}}

probes:
  - {name: flow, discharge: {center: [0.6, 1.5], direction: [1, 0], size: 3}}

output: {frames_every: 0}
