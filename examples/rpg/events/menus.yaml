# The game forwards every message of its interface. These are the ones that make a sound.
signals:
  menu.opened: menu.open
  menu.closed: menu.close
  slider.*: tick
  button.*: click

events:
  click: {file: ui/click.wav, bus: ui, preload: true}
  tick: {event: click, pitch: +7st, volume: -6dB, cooldown: 60ms}

  # `on=global` makes these reach every object, whichever one sent the signal.
  menu.open:
    do:
      - pause bus=world on=global
      - pause bus=voice on=global
      - snapshot paused on fade=200ms
      - play click

  menu.close:
    do:
      - resume bus=world on=global
      - resume bus=voice on=global
      - snapshot paused off fade=400ms
      - play click pitch=-5st
