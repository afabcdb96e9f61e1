# Each example becomes a complete project under examples/ in the build folder.
set(out "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(make_audio make_audio.c)
set_target_properties(make_audio PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${out}")
target_link_libraries(make_audio PRIVATE earshot_tools)

# Synthesises the audio of the example `recipe` into the project `name`.
function(add_example_audio name recipe)
  add_custom_command(OUTPUT "${out}/${name}.stamp"
    COMMAND make_audio ${recipe} "${out}/${name}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${out}/${name}.stamp"
    DEPENDS make_audio
    COMMENT "Synthesising the audio of examples/${name}"
    VERBATIM)
endfunction()

foreach(file walk/earshot.yaml walk/walk.scene levels/earshot.yaml levels/levels.scene)
  configure_file(${file} ${file} COPYONLY)
endforeach()
add_example_audio(walk walk)
add_example_audio(levels levels)

# The same levels with one word changed, to compare the memory.
file(READ levels/earshot.yaml yaml)
string(REPLACE "loading: on_reference" "loading: always" yaml "${yaml}")
file(GENERATE OUTPUT levels-always/earshot.yaml CONTENT "${yaml}")
configure_file(levels/levels.scene levels-always/levels.scene COPYONLY)
add_example_audio(levels-always levels)

# As in a game's build: the bank and its header first, then the code that uses them.
add_custom_command(OUTPUT "${out}/walk/walk.bank" BYPRODUCTS "${out}/walk/walk.h"
  COMMAND earshot build "${out}/walk" -o "${out}/walk/walk.bank"
  DEPENDS earshot "${out}/walk.stamp" "${out}/walk/earshot.yaml"
  VERBATIM)
add_custom_target(example_walk_bank DEPENDS "${out}/walk/walk.bank")

add_executable(example_walk walk/walk.c)
add_dependencies(example_walk example_walk_bank)
target_include_directories(example_walk PRIVATE "${out}/walk")
target_compile_definitions(example_walk PRIVATE WALK_BANK="${out}/walk/walk.bank")
target_link_libraries(example_walk PRIVATE earshot::earshot)

add_custom_target(examples ALL DEPENDS "${out}/levels.stamp" "${out}/levels-always.stamp")
add_dependencies(examples example_walk)
