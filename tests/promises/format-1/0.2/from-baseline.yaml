# Made by zcsim baseline from esacrypt.txt, esacrypa.txt, sysinfo.txt, hyptop.txt. Correct what is
# marked GUESSED, and add the application's own steps and your goals. To keep such changes when you
# run it again, put them in a file of their own and name it with --base.
version: 1
name: Baseline of 23:59:00 to 00:01:00
machine:
  profile: z16                  # measured: machine type 3931
  ifls: 10                      # measured: hyptop
adapters:
  cex:
    count: 2                    # measured: ESACRYPA
    engines: 1                  # fitted: the times of a busy card are those of the whole card
    service:
      rsa2048-verify: 24us      # measured: busy time for each in ESACRYPA: capacity, not latency
      rsa2048-sign: 1.75ms      # measured: busy time for each in ESACRYPA: capacity, not latency
    type: cex6a                 # GUESSED: ESACRYPA shows a CEX6, but not its mode
lpars:
  monitored:
    ifls: 4                     # measured: /proc/sysinfo, of the LPAR VMPROD
    smt: true                   # measured: /proc/sysinfo
    adapters: cex
    weight: 40                  # GUESSED: in proportion to its cores; it matters when the machine is full
    cp:
      enqueue:
        mode: on-demand         # GUESSED: usual today
      dequeue:
        mode: timer             # GUESSED: usual today
        interval: 1.439ms       # fitted: to ESACRYPT's real NQ to DQ
  vmtest:
    ifls: 4                     # measured: hyptop, with any reserved cores
    weight: 40                  # GUESSED: in proportion to its cores; it matters when the machine is full
  vmdev:
    ifls: 1                     # measured: hyptop, with any reserved cores
    weight: 10                  # GUESSED: in proportion to its cores; it matters when the machine is full
  rest-of-machine:
    ifls: 2                     # GUESSED: a stand-in for the LPARs that are small or not listed
    weight: 20                  # GUESSED: in proportion to its cores; it matters when the machine is full
guests:
  linux:
    lpar: monitored
    crypto: shared              # measured: ESACRYPT shows the shared pool
    polling:
      mode: timer               # GUESSED: as under z/VM; add the output of 'lszcrypt -b'
      interval: 1.5ms           # GUESSED: Linux's default under z/VM
      on_submit: always         # GUESSED: usual today
    count: 10                   # GUESSED: no monitor shows it; it matters at high rates
    vcpus: 2                    # measured: as in WEB01
  vmtest-work:
    lpar: vmtest
    vcpus: 4
    crypto: none
  vmdev-work:
    lpar: vmdev
    vcpus: 1
    crypto: none
  rest-of-machine-work:
    lpar: rest-of-machine
    vcpus: 2
    crypto: none
  other-work:
    lpar: monitored
    vcpus: 8
    crypto: none
workloads:
  requests:
    guests: linux
    arrivals:
      rate: 1040/s              # measured: ESACRYPT's virtual NQ rate
      pattern: poisson          # GUESSED: if requests come in bursts, the slowest take longer
    steps:                      # fitted: to --observed, in the CPU time and the wait
      - one_of:
          - op: rsa2048-verify
            weight: 0.1724
          - op: rsa2048-sign
            weight: 0.8276
      - cpu:
          dist: lognormal
          mean: 1.992ms
          cv: 1.0
  vmtest-work:
    guests: vmtest-work
    arrivals:
      clients: 20
      think:                    # measured: to keep 2.50 cores busy, as in hyptop
        dist: exponential
        mean: 343.8ms
    steps:                      # GUESSED: the length of its bursts of CPU is not shown
      - cpu:
          dist: exponential
          mean: 50ms
  vmdev-work:
    guests: vmdev-work
    arrivals:
      clients: 5
      think:                    # measured: to keep 0.990 cores busy, as in hyptop
        dist: exponential
        mean: 68.04ms
    steps:                      # GUESSED: the length of its bursts of CPU is not shown
      - cpu:
          dist: exponential
          mean: 50ms
  rest-of-machine-work:
    guests: rest-of-machine-work
    arrivals:
      clients: 10
      think:                    # measured: to keep 0.510 cores busy, as in hyptop
        dist: exponential
        mean: 928ms
    steps:                      # GUESSED: the length of its bursts of CPU is not shown
      - cpu:
          dist: exponential
          mean: 50ms
  other-work:
    guests: other-work
    arrivals:
      rate: 0.005/s             # measured: to make up the LPAR's use in hyptop, with 0 IFLs
    steps:                      # GUESSED: the length of its bursts of CPU is not shown
      - cpu:
          dist: exponential
          mean: 20ms
# 90% ranges of what was fitted or guessed. When you correct a value, remove its range.
uncertain:
  adapters.cex.engines: 1..1.8
  lpars.monitored.weight: 100%
  lpars.monitored.cp.dequeue.interval: 50%
  lpars.vmtest.weight: 100%
  lpars.vmdev.weight: 100%
  lpars.rest-of-machine.weight: 100%
  guests.linux.polling.interval: 30%
  workloads.requests.steps.1.cpu.mean: 5%
  workloads.requests.steps.1.cpu.cv: 200%
