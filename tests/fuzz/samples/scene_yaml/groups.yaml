version: 1
environment:
  - {name: floor, box: {min: [-6, -6, -0.2], max: [6, 6, 0]}}
pools:
  chairs: [{builtin: chair}]
  staff: [{person: {preset: adults, conditions: worker, poses: [stand], cast: 3, wear: [hard_hat]}}]
  rows: [{group: row, weight: 2}]
groups:
  row: [{name: left, group: seated, offset: [-1, {uniform: [0, 1]}], yaw: 20}, {pool: chairs}]
  seated:
    - {name: chair, pool: chairs}
    - {pool: staff, class: person, "on": chair, socket: seat, chance: 0.99}
zones:
  all: {box: {min: [-6, -6, -1], max: [6, 6, 3]}}
populations:
  - name: rows
    pool: rows
    zone: all
    count: 1
