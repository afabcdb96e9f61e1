tempo:
  - {at: 0s, bpm: 2000, meter: 2/8}
  - {at: 1bar, bpm: 1500, meter: 7/16}
lead: 10ms
cues:
  - {at: 5ms, key: Q}
  - {at: 1beat, length: 2beats, key: W, data: any text}
  - {at: 960f, length: open, key: E}
