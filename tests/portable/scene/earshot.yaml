# As much of the engine as one scene can reach, over PCM media. make_media.c makes the audio.
settings: {voices: 40, keep: 1s}

switches:
  surface: {values: [grass, wood], default: grass}
  mood: {values: [calm, tense], default: calm}

parameters:
  rpm: {range: [800, 7000], glide: 300ms}
  threat: {glide: 500ms}

buses:
  master: {effects: [{compressor: {threshold: -9dB, ratio: 2, makeup: 3dB}}]}
  voice: {limit: {count: 1, queue: 5s}}
  music:
    duck: {by: voice, attack: 50ms, release: 300ms}
    lowpass: {threat: {0: 3kHz, 1: 18kHz}}
    send: {echo: -15dB}
  world:
    effects:
      - highpass: 40Hz
      - lowpass: {frequency: 12kHz, q: 2}
      - eq: {frequency: 3kHz, gain: -4dB, q: 3}
      - eq: {frequency: 200Hz, gain: 3dB, type: low_shelf}
      - eq: {frequency: 8kHz, gain: 2dB, type: high_shelf}
    send: {hall: -9dB, echo: -18dB}
  hall: {effects: [{reverb: {decay: 600ms, size: 0.7, width: 0.8, predelay: 23ms}}]}
  echo: {effects: [{delay: {time: 93ms, ping_pong: true, dry: off}}]}

snapshots:
  underwater:
    world: {lowpass: 500Hz, volume: -3dB}
    music: {highpass: 300Hz}

signals: {"hit.*": shot}

events:
  step:
    random: "step_{surface}_*.wav"
    bus: world
    loading: on_reference
    pitch: [-2st, 2st]
    volume: [-6dB, 0dB]
    distance: [1m, 30m]
    limit: {count: 3, steal: quietest}
  engine:
    file: engine.wav
    bus: world
    loop: true
    from: random
    pitch: {rpm: {recorded: 2400}}
    highpass: {rpm: {800: 30Hz, 7000: 400Hz}}
    lowpass: {distance: {2m: 20kHz, 40m: 1kHz}}
    distance: [2m, 60m]
    cone: {inside: 90deg, outside: 240deg, lowpass: 2kHz}
    doppler: true
  birds:
    scatter: bird_*.wav
    bus: world
    every: [40ms, 150ms]
    radius: [2m, 20m]
    distance: [3m, 40m]
    pitch: [-7st, 7st]
    lowpass: [2kHz, 12kHz]
    highpass: [100Hz, 900Hz]
  shot:
    sequence:
      - {shuffle: step_*.wav, pan: [-1, 1], loop: 2, trim: [5ms, 60ms]}
      - {silence: [1ms, 9ms]}
      - {cycle: bird_*.wav, fade_in: 20ms, fade_shape: decibels}
      - do: set threat=0.7
  # Full scale, to reach the ends of the resampler's integer sums, and the limiter.
  mono: {file: harsh_mono.wav, loop: true, volume: -12dB}
  stereo: {file: harsh_stereo.wav, loop: true, loop_start: 10ms, loop_end: 210ms, volume: -12dB}
  swarm:
    scatter: [speech.wav, harsh_stereo.wav, harsh_mono.wav]
    every: 10ms
    pitch: [-30st, 12st]
    volume: -24dB
    lowpass: [300Hz, 9kHz]
  line: {file: speech.wav, bus: voice}
  wind: {file: wind.wav, stream: true, prefetch: 100ms, loop: true, fade_in: 1s, volume: -9dB}
  score:
    bus: music
    tempo: 233
    switch: mood
    cases:
      calm: {file: tune.wav, stream: true, timeline: tune.yaml, loop: true}
      tense:
        bars: 1
        loop: true
        layers:
          - {file: tune.wav, from: 2s, trim: [2s, 3.2s], pitch: +5st}
          - {file: engine.wav, volume: {threat: {0: off, 1: -6dB}, shape: power}}
    transition: {sync: beat, fade: 1beat, position: resume}
    transitions: [{to: tense, sync: bar, via: {file: bird_1.wav, pickup: 50ms, length: 1beat}}]
  stinger: {file: bird_2.wav, bus: music, sync: beat}
