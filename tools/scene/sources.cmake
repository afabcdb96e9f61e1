target_link_libraries(earshot_tools PUBLIC PkgConfig::JANSSON)
target_sources(earshot_tools PRIVATE
  scene/audio.c scene/audition.c scene/check.c scene/names.c scene/performer.c scene/render.c
  scene/scene.c scene/shelf.c scene/trace.c scene/trouble.c scene/wav.c)
