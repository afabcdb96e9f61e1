target_sources(earshot_objects PRIVATE
  media/cursor.c
  media/exchange.c
  media/pins.c
  media/read_ahead.c
  media/unit_map.c)
