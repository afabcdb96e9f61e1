cues:
  - {at: 0s, length: 1.5s, key: Mara, data: "That was the last of them."}
  - {at: 1.8s, length: 1.2s, key: Oren, data: "Then let's go home."}
