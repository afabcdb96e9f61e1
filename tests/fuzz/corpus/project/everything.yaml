languages: [en, de]
settings: {voices: 6, instances: 48, memory: 2MB, keep: 20ms, occlusion: {volume: -9dB, lowpass: 1kHz}}
switches:
  surface: {values: [grass, stone], default: grass}
  mood: {values: [calm, tense, won], default: calm}
parameters:
  threat: {range: [0, 1], default: 0.25, glide: 10ms}
buses:
  hall: {effects: [{reverb: {decay: 200ms, size: 0.1}}]}
  voice: {limit: {count: 1, queue: 20ms}, effects: [{highpass: 40Hz}, compressor]}
  music:
    volume: {threat: {0: -6dB, 1: 0dB}}
    duck: {by: voice, volume: -9dB, attack: 5ms, release: 9ms}
  world: {send: {hall: -12dB}, effects: [{eq: {frequency: 3kHz, gain: -2dB}}, {delay: 5ms}]}
snapshots:
  menu: {music: {volume: -6dB, lowpass: 800Hz}}
groups:
  level: [step, surface=stone]
signals:
  clicked: click
  menu.*: menu
events:
  click: {file: c.ogg, id: 7, preload: true, cooldown: 5ms, pan: [-1, 1], sync: beat}
  step:
    random: steps/{surface}_*.wav
    loading: on_reference
    bus: world
    pitch: [-1st, 1st]
    limit: {count: 2, per: object, steal: quietest}
  line.*: {file: "voice/{language}/*.wav", timeline: "voice/{language}/*.yaml", bus: voice}
  birds:
    scatter: [b.wav, {silence: 1ms}]
    every: [10ms, 20ms]
    radius: [1m, 5m]
    distance: [1m, 30m]
    doppler: true
    cone: {inside: 90deg, outside: 180deg, volume: -6dB}
  wind: {file: long.wav, stream: true, prefetch: 10ms, from: 1s, loop: true, fade_in: 5ms, fade_out: 5ms}
  menu:
    do: [snapshot menu on, play click as=ui, set threat=1, stop step, load level, volume hall 0.5]
  song: {file: a.wav, timeline: song.yaml, length: 60ms, loop: true, bus: music}
  score:
    bus: music
    tempo: 2000
    meter: 2/8
    switch: mood
    transition: {sync: bar, fade: 1beat, position: same}
    transitions: [{from: calm, to: tense, sync: beat, via: {file: b.wav, length: 1beat}}]
    cases:
      calm: {shuffle: [a.wav, b.wav], bars: 1, loop: true}
      tense:
        loop: true
        sequence:
          - {cycle: [a.wav, {event: click}], pickup: 1ms, bars: 1}
          - layers:
              - {file: a.wav, loop: 2, volume: {threat: {0: off, 1: 0dB}, shape: power}}
              - {file: a.wav, trim: [1ms, 9ms], delay: 1ms, pitch: {threat: {recorded: 0.5}}}
      other: {file: a.wav, loop: true, loop_start: 96f, loop_end: 480f, lowpass: [2kHz, 4kHz]}
