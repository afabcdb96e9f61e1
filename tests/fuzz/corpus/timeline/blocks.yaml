# Out of order, and in YAML's other style.
cues:
  - &first
    at: 0.5bars
    length: 20 ms
    data: "quoted \"text\""
  - {<<: *first, at: 0}
