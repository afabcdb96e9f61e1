events:
  wind:
    file: ambience/wind.wav
    bus: ambience
    volume: -8dB
    loop: true
    from: random
    fade_in: 2s
    fade_out: 2s

  birds:
    scatter: ambience/bird_*.wav
    every: [800ms, 3s]
    radius: [8m, 25m]
    distance: [6m, 60m]
    bus: ambience
    pitch: [-2st, 2st]
    priority: 10

  # Three recordings of one engine. Each follows the revs in pitch, and hands over to the next.
  wagon:
    bus: world
    distance: [4m, 90m]
    doppler: true
    fade_in: 500ms
    fade_out: 1s
    layers:
      - file: wagon/idle.wav
        loop: true
        pitch: {rpm: {recorded: 900}}
        volume: {rpm: {1000: 0dB, 1800: off}, shape: power}
      - file: wagon/low.wav
        loop: true
        pitch: {rpm: {recorded: 2100}}
        volume: {rpm: {1000: off, 1800: 0dB, 2600: 0dB, 3600: off}, shape: power}
      - file: wagon/high.wav
        loop: true
        pitch: {rpm: {recorded: 4200}}
        volume: {rpm: {2600: off, 3600: 0dB}, shape: power}
