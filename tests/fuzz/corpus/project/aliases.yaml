include: [events/*.yaml]
settings: {voices: 2, instances: 8}
events:
  one: &one {file: 'steps\grass_1.wav', volume: -3 dB, priority: 80, patience: 1ms}
  two: {<<: *one, highpass: 200Hz, from: random}
=====
switches: {shoes: [bare, boots]}
buses: {radio: {effects: [{custom: crush, bits: 3}], encode: pcm}}
events:
  three: {random: [{event: one, weight: 3}, &both {layers: [a.wav, b.wav]}, *both], loop: 3}
  four: {switch: shoes, default: bare, cases: {bare: silence, boots: {source: beep, bus: radio}}}
