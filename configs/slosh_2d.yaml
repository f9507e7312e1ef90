# A small slosh in a tank 0.6 m long and 0.3 m deep, started in its first mode. SI units.
# Linear theory gives a frequency of sqrt(g k tanh(k d)) / (2 pi) = 1.092 Hz, with k = pi / 0.6.
version: 1
dimensions: 2
spacing: 0.01
time: {end: 12}

solver: {pressure: implicit}

fluids:
  - box: {min: [0, 0], max: [0.6, 0.3]}
    velocity: ["0.05*sin(pi*x/0.6)*cosh(pi*y/0.6)", "-0.05*cos(pi*x/0.6)*sinh(pi*y/0.6)"]

solids:
  - {name: tank, box: {min: [0, 0], max: [0.6, 0.45]}, container: true, open: [y_max]}

probes:
  - {name: level, height: [0.05]}

spectra:
  - {name: slosh, probe: level}

output: {probes_every: 0.02, frames_every: 0.2}
