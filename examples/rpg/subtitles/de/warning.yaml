cues:
  - {at: 0s, length: 1.1s, key: Mara, data: "Warte mal, Oren."}
  - {at: 1.3s, length: 1.9s, key: Mara, data: "Im Steinbruch bewegt sich etwas."}
