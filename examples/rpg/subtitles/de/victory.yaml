cues:
  - {at: 0s, length: 1.3s, key: Mara, data: "Das war der Letzte."}
  - {at: 1.6s, length: 1.5s, key: Oren, data: "Dann gehen wir nach Hause."}
