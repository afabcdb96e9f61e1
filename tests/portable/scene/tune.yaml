tempo:
  - {at: 0s, bpm: 233}
  - {at: 1bar, bpm: 171.3, meter: 7/8}
lead: 200ms
cues:
  - {at: 1.5beats, key: Q}
  - {at: 0.9s, length: 2beats, key: W}
