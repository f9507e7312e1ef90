# A piston sends waves 0.08 m high and 2.0 m long down a flume, into an absorber.
version: 1
dimensions: 2
spacing: 0.01
time: {end: 24}

fluids:
  - box: {min: [0, 0], max: [10.5, 0.5]}

solids:
  - {name: flume, box: {min: [-0.2, 0], max: [10.5, 0.7]}, container: true, open: [y_max]}
  - name: piston
    box: {min: [-0.05, 0], max: [0, 0.7]}
    motion:
      waves: {type: piston, height: 0.08, period: 1.182, depth: 0.5}

absorbers:
  - box: {min: [7.5, 0], max: [10.5, 0.7]}

probes:
  - {name: x1.0, height: 1.0}
  - {name: x3.0, height: 3.0}
  - {name: x5.0, height: 5.0}
  - {name: x6.4, height: 6.4}
  - {name: x6.6, height: 6.6}
  - {name: x6.8, height: 6.8}
  - {name: x7.0, height: 7.0}

output: {probes_every: 0.02}
