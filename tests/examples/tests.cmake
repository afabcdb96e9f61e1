add_library(example_support STATIC examples/example.c)
target_link_libraries(example_support PUBLIC test_support)
add_dependencies(example_support examples)

foreach(name projects rpg adaptive)
  earshot_test(examples ${name} LIBRARIES example_support)
endforeach()
earshot_test(examples rhythm SOURCES examples/autoplay.c LIBRARIES example_support rhythm_rules)
if(TARGET example_hosted)
  earshot_test(examples hosted LIBRARIES example_support)
endif()
if(TARGET rhythm_drawing)
  earshot_test(examples rhythm_picture SOURCES examples/autoplay.c LIBRARIES rhythm_drawing)
endif()

# The README's two blocks, as a project and as code that the test includes.
set(readme "${CMAKE_CURRENT_BINARY_DIR}/readme")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md")
file(READ "${PROJECT_SOURCE_DIR}/README.md" readme_text)
foreach(language yaml c)
  string(REGEX MATCH "```${language}\n([^`]*)```" block "${readme_text}")
  file(CONFIGURE OUTPUT "${readme}/readme_${language}.inc" CONTENT "@CMAKE_MATCH_1@" @ONLY)
endforeach()
add_custom_command(OUTPUT "${readme}/audio.bank" BYPRODUCTS "${readme}/audio.h"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf sounds
  COMMAND earshot init sounds
  COMMAND "${CMAKE_COMMAND}" -E copy readme_yaml.inc sounds/earshot.yaml
  COMMAND earshot build sounds -o audio.bank
  DEPENDS earshot "${readme}/readme_yaml.inc"
  WORKING_DIRECTORY "${readme}"
  VERBATIM)
earshot_test(examples readme SOURCES "${readme}/audio.bank")
target_include_directories(examples_readme PRIVATE "${readme}")
