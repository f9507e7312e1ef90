# A fast, shallow stream meets a wall, and a hydraulic jump travels up it. The gauges end up behind its roller.
version: 1
dimensions: 2
spacing: 0.0035
time: {end: 7}

fluids:
  - {box: {min: [0, 0], max: [5, 0.05]}, velocity: [1.5, 0]}

inlets:
  - {center: [0, 0.025], direction: [1, 0], size: 0.05, speed: 1.5}

solids:
  - {box: {min: [0, 0], max: [5, 0.8]}, container: true, open: [y_max], wall: free_slip}

probes:
  - {name: near, height: 3.6}
  - {name: middle, height: 4.1}
  - {name: far, height: 4.6}

output: {frames_every: 0}
