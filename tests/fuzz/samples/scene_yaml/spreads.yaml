version: 1
seed: 3
environment:
  - {name: floor, box: {min: [-6, -6, -0.2], max: [0, 0, 0]}, tiles: {count: [2, 2], step: 6}}
pools: {boxes: [{name: small, box: [0.6, 0.8, 0.7]}]}
zones:
  all: {box: {min: [-6, -6, -1], max: [6, 6, 3]}}
populations:
  - &a {name: a, pool: boxes, zone: all, count: {density: 0.02}, spread: blue_noise, permanent: true}
  - {name: b, pool: boxes, zone: all, count: {choice: [1, 2]}, spread: {noise: {size: 4, cover: 0.3}}}
  - {name: c, pool: boxes, zone: all, count: 2, spread: {edge: 2}, domain: {surface: {storeys: all}}}
  - {name: d, pool: boxes, zone: all, count: 2, spread: {image: grey.png}}
  - {name: e, pool: boxes, zone: all, count: 3, spread: {gaussian: {deviation: 3, center: [1, 0]}},
     clusters: {shape: ring, radius: 2, facing: in, count: 2, apart: 3}}
