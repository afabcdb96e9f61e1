cues:
  - {at: 0s, length: 1.8s, key: Oren, data: "I count forty. Stay behind me!"}
