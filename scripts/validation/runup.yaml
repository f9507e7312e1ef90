# A solitary wave breaks on the beach of Synolakis (1987). x = 0 is the still shoreline. The case draws the wave.
version: 1
dimensions: 2
spacing: 0.005
time: {end: 6.8}

fluids:
  - box: {min: [0, -0.15], max: [5.4, 0]}

solids:
  - {name: flume, box: {min: [-2.4, -0.15], max: [5.4, 0.2]}, container: true, open: [y_max]}
  - {name: beach, polygon: [[2.9775, -0.15], [-2.4, 0.120907], [-2.4, -0.15]]}

probes:
  - {name: front, front: [-1, 0]}
