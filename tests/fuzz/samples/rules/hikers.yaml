version: 1
axes:
  build: {lean: 3, stocky: 1}
  pack: [daypack, "heavy rucksack"]
  age: &two
    - grown
    - old
  mood: {cheerful: 0.5, 'tired': 2}  # a comment
  guide: *two
mandatory: [build, pack]
optional: [age, mood, guide]
max_optional: 2
exclusions:
  - {when: {age: old}, bar: {pack: heavy rucksack}}
  - {when: {build: [stocky]}, bar: {mood: [tired], guide: old}}
ties:
  build:
    stocky: {weight: [0.65, 0.95], height: [0.3, 0.5]}
  age:
    old: {age: [0.8, 0.92]}
