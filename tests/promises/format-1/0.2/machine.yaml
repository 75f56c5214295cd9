version: 1
kind: machine
name: A made-up machine
base: z16
capacity: {value: 1.2, basis: estimated, source: Made up., range: [0.9, 1.1]}
configuration:
  value: {adapters: [cex8], most_adapters: 16, domains: 40, most_ifls: 68, smt: true}
  basis: assumed
  source: Made up.
software:
  rsa2048-sign: {value: 1ms, basis: fitted, source: Made up., range: [0.8, 1.5], group: benchmark}
overheads:
  handshake: {value: 700us, basis: fitted, source: Made up., range: [0.33, 2], group: benchmark}
  resumption: {value: 500us, basis: fitted, source: Made up., range: [0.33, 2], group: benchmark}
