# Ambush at the quarry: one level of an action RPG.
# This file has what the game sets, and the mix. The sounds are in events/.

include: [events/*.yaml]
languages: [en, de]

switches:
  surface: {values: [grass, gravel, stone], default: grass}
  creature: [imp, brute]
  mood: {values: [explore, combat], default: explore}

parameters:
  rpm: {range: [800, 5000], glide: 1.5s}

buses:
  # The options screen has a slider for each of these three.
  music:
    volume: -5dB
    duck: {by: voice, volume: -9dB, attack: 150ms, release: 800ms}
  voice:
    limit: {count: 1, queue: 8s}  # one speaks at a time, and the rest wait their turn
  sfx: {}

  ui: {parent: sfx, volume: -6dB}
  world:
    parent: sfx
    send: {quarry: -14dB}
    duck: {by: voice, volume: -4dB}
  ambience: {parent: world, volume: -6dB}
  enemies:
    parent: world
    effects: [{compressor: {threshold: -16dB, ratio: 3}}]  # holds a crowd together
  quarry:
    parent: sfx
    effects: [{reverb: {decay: 2.2s, predelay: 40ms, size: 0.8, low_cut: 200Hz}}]

snapshots:
  paused:
    music: {volume: -4dB, lowpass: 700Hz}

# What the level loads. Dialogue is left out: each line is fetched when it is asked for.
groups:
  quarry: [score, wind, birds, wagon, footstep, gun, enemy.alive, enemy.death,
           surface=grass, surface=gravel]
