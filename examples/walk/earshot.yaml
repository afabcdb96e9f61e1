# A walk outdoors: footsteps that follow the ground, over wind and a tune.

switches:
  surface: {values: [grass, gravel, wood, water, snow], default: grass}

buses:
  music: {volume: -9dB}
  world: {}

groups:
  outdoors: [footstep, tune, wind]

events:
  footstep:
    random: steps/{surface}_*.wav
    bus: world
    pitch: [-1st, 1st]
    volume: [-3dB, 0dB]

  # It is over 10 seconds long, so it streams: only its first moments stay in memory.
  tune: {file: music/tune.wav, bus: music, loop: true, fade_out: 2s}

  wind:
    file: air/wind.wav
    bus: world
    volume: -14dB
    loop: true
    from: random
    fade_in: 1.5s
    fade_out: 2s
