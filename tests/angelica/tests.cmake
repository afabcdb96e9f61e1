add_library(test_angelica STATIC angelica/client.c angelica/packer.c)
target_link_libraries(test_angelica PUBLIC test_support PRIVATE PkgConfig::ZLIB)

foreach(name again archives manual skills stubs table)
  earshot_test(angelica ${name} LIBRARIES test_angelica)
  add_dependencies(angelica_${name} earshot)
endforeach()

# The manual's game, built from the page itself.
set(page "${PROJECT_SOURCE_DIR}/docs/angelica.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
file(READ "${page}" text)
string(REGEX MATCH "```c\n([^`]*)```" text "${text}")
file(CONFIGURE OUTPUT angelica_game.c CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(angelica_game "${CMAKE_CURRENT_BINARY_DIR}/angelica_game.c")
set_target_properties(angelica_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(angelica_game PRIVATE earshot_static)
target_compile_definitions(angelica_manual PRIVATE MANUAL_GAME="$<TARGET_FILE:angelica_game>")
add_dependencies(angelica_manual angelica_game)
