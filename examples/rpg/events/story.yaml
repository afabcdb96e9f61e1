events:
  # An event for each recording: voice/en/warning.wav makes line.warning.
  line.*:
    file: voice/{language}/*.wav
    timeline: subtitles/{language}/*.yaml
    bus: voice
    priority: 90
    patience: 2s  # on a slow disk, a late line is better than a lost one

  score:
    bus: music
    tempo: 120
    fade_out: 2s
    switch: mood
    cases:
      explore: {file: music/explore.wav, bars: 8, loop: true}
      combat: {file: music/combat.wav, bars: 4, loop: true}
    transition: {sync: bar, fade: 1bar}
    transitions:
      - {to: combat, sync: beat, fade_out: 1beat}  # danger does not wait for the bar
