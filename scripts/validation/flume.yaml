# A flume with a piston. A case says what waves that makes, what is at the far end, and where the gauges are.
version: 1
dimensions: 2
spacing: 0.0125
time: {end: 20}

fluids:
  - pool: {level: 0.4, point: [1]}

solids:
  - {name: flume, box: {min: [-0.5, 0], max: [4, 0.7]}, container: true, open: [y_max]}
  - name: piston
    box: {min: [-0.06, 0], max: [0, 0.7]}
    motion: {waves: {height: 0.06, period: 1.4, depth: 0.4}}

output: {probes_every: 0.01, frames_every: 0}
