# What `./dev platforms` needs from the building machine: the banks, and its own render.
set(portable "${CMAKE_CURRENT_BINARY_DIR}/portable")

add_executable(make_media portable/make_media.c)
target_link_libraries(make_media PRIVATE test_support)

foreach(text earshot.yaml tune.yaml everything.scene)
  configure_file(portable/scene/${text} portable/scene/${text} COPYONLY)
endforeach()
add_custom_command(OUTPUT "${portable}/scene.bank"
  COMMAND make_media "${portable}/scene"
  COMMAND earshot build "${portable}/scene" -o "${portable}/scene.bank"
  DEPENDS make_media earshot "${portable}/scene/earshot.yaml" "${portable}/scene/tune.yaml"
  VERBATIM)
add_custom_target(portable_banks DEPENDS "${portable}/scene.bank")

add_executable(render_scene portable/render_scene.c)
target_link_libraries(render_scene PRIVATE earshot::earshot)
add_dependencies(render_scene portable_banks)
set_target_properties(make_media render_scene PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${portable}")
