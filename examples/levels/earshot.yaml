# One footstep event with 16 x 4 x 3 combinations, of which each level needs only a few.

settings:
  keep: 0s  # no cache, so that a report shows exactly what is needed

switches:
  surface: [dirt, grass, leaves, gravel, sand, mud, water, snow,
            ice, stone, concrete, tile, wood, carpet, metal, glass]
  shoes: [bare, sneakers, boots, heels]
  weather: [dry, rain, frost]

# A level loads the surfaces that it has. The shoes and the weather need no loading: a value that
# is set counts as a reference.
groups:
  forest: [footstep, surface=dirt, surface=grass, surface=leaves, surface=mud]
  station: [footstep, surface=concrete, surface=tile, surface=metal]

events:
  footstep:
    random: steps/{surface}_{shoes}_{weather}_*.wav
    loading: on_reference
    pitch: [-1st, 1st]
