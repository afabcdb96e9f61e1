cues:
  - {at: 0s, length: 2.1s, key: Oren, data: "Ich zähle vierzig. Bleib hinter mir!"}
