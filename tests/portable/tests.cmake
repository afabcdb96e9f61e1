# What `./dev platforms` needs from the building machine: the banks, and its own renders. The system
# tests run here too, so that a change which breaks them shows at once. Others cover the same code
# under the sanitizers.
if(EARSHOT_SANITIZE OR NOT EARSHOT_LINK)
  return()
endif()
set(portable "${CMAKE_CURRENT_BINARY_DIR}/portable")

add_executable(make_media portable/make_media.c)
target_link_libraries(make_media PRIVATE test_support)
set_target_properties(make_media PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${portable}")

set(texts scene/earshot.yaml scene/tune.yaml scene/everything.scene small/earshot.yaml)
foreach(text ${texts})
  configure_file(portable/${text} portable/${text} COPYONLY)
endforeach()
list(TRANSFORM texts PREPEND "${portable}/")
add_custom_command(OUTPUT "${portable}/scene.bank" "${portable}/small.bank"
  COMMAND make_media scene
  COMMAND earshot build scene -o scene.bank
  COMMAND earshot build small -o small.bank
  COMMAND "${CMAKE_COMMAND}" -E touch scene.bank small.bank
  WORKING_DIRECTORY "${portable}"
  DEPENDS make_media earshot ${texts}
  VERBATIM)
add_custom_target(portable_banks DEPENDS "${portable}/scene.bank")

include(portable/programs.cmake)
add_system_tests("${portable}" PkgConfig::CMOCKA)
foreach(target render_scene portable_files portable_threads)
  add_dependencies(${target} portable_banks)
endforeach()

add_test(NAME portable_scene COMMAND render_scene scene.bank scene/everything.scene
  WORKING_DIRECTORY "${portable}")
