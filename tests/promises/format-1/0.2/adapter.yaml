version: 1
kind: adapter
name: A made-up coprocessor
generation: cex8
mode: cca
engines: {value: 2, basis: estimated, source: Made up., range: [1, 1.8], group: card}
queue_depth: {value: 8, basis: measured, source: Made up.}
service:
  rsa2048-sign: {value: 800us, basis: fitted, source: Made up., range: [0.9, 1.1], group: card}
