cues:
  - {at: 0s, length: 1.1s, key: Mara, data: "Hold on, Oren."}
  - {at: 1.3s, length: 1.7s, key: Mara, data: "Something moves in the quarry."}
