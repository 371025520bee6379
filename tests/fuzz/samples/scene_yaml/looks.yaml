version: 1
environment:
  - {name: floor, box: {min: [-6, -6, -0.2], max: [6, 6, 0]}}
pools: {boxes: [{name: small, box: [0.6, 0.8, 0.7]}]}
zones:
  all: {box: {min: [-6, -6, -1], max: [6, 6, 3]}}
populations: [{name: boxes, pool: boxes, zone: all, count: 1}]
lights:
  sun: {azimuth: 90, elevation: 20, angle: 2, color: {temperature: {uniform: [4000, 6500]}}}
  sky: {zenith: {between: ["#6f9fe8", "#c0c4c8"]}, strength: 0.3}
  lamps:
    - {name: a, row: {from: [-4, -4, 3], to: [4, -4, 4], count: 3}, strength: 1}
    - {name: b, grid: {from: [-4, 0, 6], to: [4, 3, 6], count: [2, 2]}, chance: 0.7, strength: 2}
    - {name: c, zone: all, height: 2.5, count: 2, strength: 0.5, color: {choice: ["#ffd0a0", "#ffffff"]}}
looks: {exposure: 0.5, noise: 0.01, tints: [{materials: "s*", color: [{uniform: [0.5, 1]}, 1, 0.8]}]}
classes: [boxes, other]
