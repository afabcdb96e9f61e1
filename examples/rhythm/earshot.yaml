parameters:
  playing_well: {default: 1, glide: 60ms}  # the game sets 0 on a miss, and 1 on a hit

events:
  song:
    preload: true
    tempo: 120
    timeline: chart.yaml
    layers:
      - file: song/melody.wav
        volume: {playing_well: {0: -12dB, 1: 0dB}}
        lowpass: {playing_well: {0: 500Hz, 1: 20kHz}}
      - sequence:
          - {file: song/count.wav, bars: 1}
          - {file: song/groove.wav, bars: 4, loop: 4}
          - song/last_chord.wav

  # For calibration, which can measure up to half a beat either way. Song time starts again with
  # each item, and taps at one song time count as doubles, so the item is a long one.
  metronome:
    preload: true
    tempo: 80
    bars: 64
    loop: true
    sequence:
      - {file: tick.wav, length: 1beat, loop: 256}
