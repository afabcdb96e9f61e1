events:
  # Every enemy plays this for as long as it lives. At most twelve are mixed at once.
  enemy.alive:
    bus: enemies
    distance: [4m, 45m]
    lowpass: {distance: {8m: 16kHz, 45m: 2kHz}}
    limit: {count: 12, steal: quietest}
    priority: 30
    delay: [0s, 2s]  # so that a pack does not start in chorus
    loop: true
    sequence:
      - random: enemies/{creature}_growl_*.wav
        pitch: [-2st, 2st]
      - silence: [1s, 3s]

  enemy.death:
    random: enemies/{creature}_death_*.wav
    bus: enemies
    distance: [6m, 60m]
    pitch: [-2st, 2st]
    limit: 4
