# A score that follows the game. The game sets `mood` and `threat`, and the rest is decided here.

switches:
  mood: {values: [travel, battle, home], default: travel}

parameters:
  threat: {range: [0, 1], glide: 1s}

buses:
  music: {}

groups:
  journey: [score, treasure]

events:
  score:
    bus: music
    tempo: 120
    sequence:
      - {file: music/intro.wav, bars: 2}  # its last chord rings on past the two bars
      - switch: mood
        cases:
          travel: {event: playlist}
          battle: {event: battle}
          home: {file: music/ending.wav, pickup: 1beat, bars: 2}
        transition: {sync: bar, fade_out: 1beat}
        transitions:
          - from: travel
            to: battle
            sync: beat
            fade_out: 1beat
            via: {file: music/alarm.wav, bars: 1}
          # The fanfare's pickup comes in over the last beat of the battle.
          - from: battle
            to: travel
            sync: bar
            fade_out: 1beat
            via: {file: music/fanfare.wav, pickup: 1beat, bars: 1}
          - {from: travel, to: home, sync: end}

  # All three tunes are heard before any comes again.
  playlist:
    shuffle: music/travel_*.wav
    tempo: 120
    bars: 4
    loop: true

  # The layers stay locked together, heard or not.
  battle:
    tempo: 120
    bars: 4
    loop: true
    layers:
      - music/battle_bass.wav
      - {file: music/battle_drums.wav, volume: {threat: {0.1: off, 0.5: 0dB}}}
      - {file: music/battle_horns.wav, volume: {threat: {0.6: off, 1: 0dB}}}

  # A stinger: whenever the game plays it, it lands on the score's next beat.
  treasure: {file: music/treasure.wav, bus: music, sync: beat}
