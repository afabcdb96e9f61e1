# One cue for each note. `key` is the key to press, and `data` is the pitch, from which the build
# synthesises the melody. A note with a length is held.
lead: 2s
cues:
  # Bar 2
  - {at: 4beats, key: J, data: E5}
  - {at: 5.5beats, key: F, data: C5}
  - {at: 6.5beats, key: D, data: A4}
  - {at: 8beats, key: F, data: C5}
  - {at: 9.5beats, key: D, data: A4}
  - {at: 10.5beats, key: D, data: F4}
  - {at: 12beats, key: D, data: G4}
  - {at: 13beats, key: F, data: C5}
  - {at: 14beats, length: 1.5beats, key: J, data: E5}
  - {at: 16beats, length: 1.5beats, key: J, data: D5}
  - {at: 18beats, key: F, data: B4}
  - {at: 19beats, key: D, data: G4}
  # Bar 6
  - {at: 20beats, key: J, data: E5}
  - {at: 21.5beats, key: F, data: C5}
  - {at: 22.5beats, key: D, data: A4}
  - {at: 23.5beats, key: F, data: C5}
  - {at: 24beats, key: K, data: F5}
  - {at: 25.5beats, key: J, data: E5}
  - {at: 26.5beats, key: F, data: C5}
  - {at: 28beats, key: J, data: E5}
  - {at: 29beats, key: K, data: G5}
  - {at: 30beats, key: J, data: E5}
  - {at: 31beats, key: F, data: C5}
  - {at: 32beats, length: 2.5beats, key: J, data: D5}
  # Bar 10
  - {at: 36beats, key: D, data: A4}
  - {at: 36.5beats, key: F, data: C5}
  - {at: 37beats, key: J, data: E5}
  - {at: 37.5beats, length: 1.25beats, key: K, data: A5}
  - {at: 39beats, key: K, data: G5}
  - {at: 39.5beats, key: J, data: E5}
  - {at: 40beats, length: 1.25beats, key: K, data: F5}
  - {at: 41.5beats, key: J, data: E5}
  - {at: 42beats, key: F, data: C5}
  - {at: 43beats, key: D, data: A4}
  - {at: 43.5beats, key: F, data: C5}
  - {at: 44beats, key: D, data: G4}
  - {at: 44.5beats, key: F, data: C5}
  - {at: 45beats, key: J, data: E5}
  - {at: 45.5beats, length: 1.25beats, key: K, data: G5}
  - {at: 47beats, key: J, data: E5}
  - {at: 47.5beats, key: F, data: C5}
  - {at: 48beats, key: F, data: B4}
  - {at: 48beats, key: K, data: G5}
  - {at: 49beats, key: F, data: B4}
  - {at: 49beats, key: K, data: G5}
  - {at: 50beats, length: 1.25beats, key: J, data: D5}
  # Bar 14
  - {at: 52beats, key: D, data: A4}
  - {at: 52.5beats, key: F, data: C5}
  - {at: 53beats, key: J, data: E5}
  - {at: 53.5beats, length: 1.25beats, key: K, data: A5}
  - {at: 55beats, key: K, data: G5}
  - {at: 55.5beats, key: J, data: E5}
  - {at: 56beats, key: K, data: F5}
  - {at: 57beats, key: K, data: A5}
  - {at: 58beats, key: K, data: F5}
  - {at: 58.5beats, key: J, data: E5}
  - {at: 59beats, key: F, data: C5}
  - {at: 59.5beats, key: D, data: A4}
  - {at: 60beats, key: F, data: C5}
  - {at: 60beats, key: K, data: G5}
  - {at: 61beats, key: J, data: E5}
  - {at: 61.5beats, key: F, data: C5}
  - {at: 62beats, key: D, data: G4}
  - {at: 62.5beats, key: F, data: C5}
  - {at: 63beats, key: J, data: E5}
  - {at: 63.5beats, key: K, data: G5}
  - {at: 64beats, key: J, data: D5}
  - {at: 65beats, key: F, data: B4}
  - {at: 66beats, key: D, data: G4}
  - {at: 66.5beats, key: F, data: B4}
  - {at: 67beats, key: J, data: D5}
  - {at: 67.5beats, key: K, data: G5}
  # Bar 18
  - {at: 68beats, length: 2.5beats, key: D, data: A4}
  - {at: 68beats, length: 2.5beats, key: K, data: A5}
