settings: {voices: 2, instances: 8}
switches: {mood: [a, b]}
events:
  theme:
    file: "{mood}.wav"
    default: a
    tempo: 1800
    bars: 0.5
    loop: true
    transition: {sync: end, position: resume, fade_out: 2ms, shape: smooth}
  act: {do: [music theme fade=5ms, seek theme 20ms, release theme sync=now, unset mood, report]}
