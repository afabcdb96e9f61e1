# The sounds of the page. The audio is that of the examples `adaptive` and `walk`.

settings:
  keep: 5s # short, so that the page shows files leaving

switches:
  mood: { values: [travel, battle], default: travel }
  surface: [grass, gravel, wood, water, snow]

parameters:
  threat: { range: [0, 1], default: 0.5, glide: 1s }

buses:
  music: { volume: -5dB, encode: { vorbis: 4 } }
  world: {}

events:
  # Only the surface that is set is fetched.
  footstep:
    random: steps/{surface}_*.wav
    loading: on_reference
    bus: world
    pitch: [-1st, 1st]
    distance: [3m, 30m]

  # Each piece streams, so only its first half second is fetched until it plays.
  score:
    bus: music
    tempo: 120
    fade_out: 1s
    switch: mood
    transition: { sync: bar, fade_out: 1beat }
    cases:
      travel:
        bars: 4
        loop: true
        shuffle:
          - { file: music/travel_1.wav, stream: true }
          - { file: music/travel_2.wav, stream: true }
          - { file: music/travel_3.wav, stream: true }
      battle:
        bars: 4
        loop: true
        layers:
          - { file: music/battle_bass.wav, stream: true }
          - {
              file: music/battle_drums.wav,
              stream: true,
              volume: { threat: { 0.1: off, 0.5: 0dB } },
            }
          - { file: music/battle_horns.wav, stream: true, volume: { threat: { 0.6: off, 1: 0dB } } }

  treasure: { file: music/treasure.wav, bus: music, sync: beat }
