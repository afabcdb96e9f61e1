# Names that are keywords, clash, or would end a comment. Each must compile, and be its own id.
languages: [en, de]
switches:
  values: [values, class, "+", "-", 3d]
  switches: [a]
  地面: [草, 石]
parameters:
  get_type: {range: [0, 1]}
snapshots:
  snapshots: {master: {volume: -6dB}}
buses:
  namespace: {}
groups:
  awkward: [class]
events:
  class: silence
  events: silence
  equals: silence
  event_id: silence
  global: silence
  x: silence
  X: silence
  x_: silence
  get_x: silence
  skill.1.2: silence
  skill.12: silence
  1up: silence
  ß: silence
  effect.击中/虎击: silence
  🎵: silence
  "a\u202Eb": silence
  "</summary>&": silence
  '/";\u000A': silence
