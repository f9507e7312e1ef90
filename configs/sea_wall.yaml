# An irregular sea runs up a rough slope, and its highest waves overtop the wall on its crest.
# The paddle absorbs what the wall reflects.
version: 1
dimensions: 2
spacing: 0.0125
time: {end: 30}

fluids:
  - pool: {level: 0.5, point: [1]}

solids:
  - {name: flume, box: {min: [-0.5, 0], max: [8, 1]}, container: true, open: [y_max]}
  - name: piston
    box: {min: [-0.06, 0], max: [0, 1]}
    motion: {waves: {spectrum: jonswap, height: 0.12, period: 1.6, depth: 0.5, absorb: true}}
  - {name: slope, polygon: [[5, 0], [6.5, 0], [6.5, 0.55], [6.1, 0.55]], roughness: 0.01}
  - {name: wall, box: {min: [6.25, 0.55], max: [6.35, 0.62]}}

probes:
  - {name: first, height: 2.2}
  - {name: second, height: 2.5}
  - {name: third, height: 2.95}
  - {name: overtopping, discharge: {center: [6.42, 0.75], direction: [1, 0], size: 0.4}}
  - {name: load, force: wall}

output: {probes_every: 0.02}
