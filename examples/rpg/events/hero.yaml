events:
  footstep:
    random: steps/{surface}_*.wav
    loading: on_reference  # only the surfaces that the level has
    bus: world
    volume: [-6dB, -3dB]
    pitch: [-1st, 1st]

  # Play it when the trigger goes down, and release it when the trigger comes up.
  gun:
    bus: world
    volume: -3dB
    priority: 80
    sequence:
      - {file: gun/wind_up.wav, length: 280ms}
      - random: gun/shot_*.wav
        length: 110ms  # the rate of fire. Each shot rings on under the next
        loop: true
      - gun/tail.wav
