# Uses every key that version 0.2 added to the format.
version: 1
name: Every new key
description: It describes no real system.
machine:
  profile: machine.yaml
  ifls: 6
  time_slice: 20ms
  smt_gain: 1.3
  cpu_measured_on: z15
  cpu_scale: 0.9
  variation: {cv: 0.1, period: 10ms}
  overheads: {handshake: 600us, resumption: 400us}
adapters:
  cex: {type: cex8a, count: 2}
  hsm:
    type: adapter.yaml
    price: 1500
    variation: {file: requests.csv, column: took, unit: ms, time_column: when, time_format: dd.mm.yyyy hh:mm:ss, decimal: comma}
lpars:
  prod:
    ifls: 4
    weight: 300
    cap: 3.5
    smt: true
    adapters: cex
    cps: {count: 1, speed: 0.5}
    cp:
      enqueue: {mode: timer, lateness: 20us}
      dequeue: {lateness: {dist: exponential, mean: 30us}}
  test: {ifls: 2, weight: 100, cap: entitlement, hiperdispatch: false}
guests:
  web: {lpar: prod, count: 2, vcpus: 2, absolute_share: 20%, limit: 1.5, polling: {lateness: 10us}}
  batch: {lpar: prod, crypto: none, processor: cp}
  vault: {lpar: test, crypto: dedicated, adapters: [hsm, cex], processor: ifl, polling: {mode: interrupt}}
workloads:
  https:
    guests: web
    arrivals:
      trace: requests.csv
      where: {url: [/shop*, not /shop/health]}
      time_column: when
      time_format: dd.mm.yyyy hh:mm:ss
      from: "08:00:01"
      to: "08:00:05"
      busiest: 3s
      tick: 1s
      delimiter: semicolon
      decimal: comma
    steps:
      - tls: {certificate: rsa2048, key_exchange: x25519, key: clear, resumed: 30%}
      - {op: aes-256-gcm, key: protected, bytes: {dist: empirical, file: sizes.xlsx, sheet: Sizes, count_column: seen}}
      - guests: vault
        steps: [{op: rsa2048-sign, key: secure}]
  reports:
    guests: batch
    arrivals: {rate: 50/s}
    steps: [{cpu: {dist: exponential, mean: 2ms}}]
uncertain:
  load: 20%
  workloads.reports.steps.0.cpu: 1ms..3ms
  machine.smt_gain: none
goals:
  - workloads.reports.latency.p50 < 50ms
prices: {ifl: 10000, adapter: 1000}
run: {warmup: 100ms, replications: 4}
controls:
  - {path: load, values: [0.5, 1, 2], label: Load}
exercise:
  question: Which fills first?
  explanation: The general processor has the most to do.
