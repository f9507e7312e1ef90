# A small flume with regular waves. The examples put a body into it.
version: 1
dimensions: 2
spacing: 0.025
time: {end: 6}
output: {probes_every: 0.02}

fluids:
  - box: {min: [0, 0], max: [2.5, 0.3]}

solids:
  - {name: tank, box: {min: [-0.2, 0], max: [2.5, 0.6]}, container: true, open: [y_max]}
  - name: piston
    box: {min: [-0.075, 0], max: [0, 0.6]}
    motion: {waves: {height: 0.06, period: 1, depth: 0.3, absorb: true}}

absorbers:
  - box: {min: [1.5, 0], max: [2.5, 0.6]}
