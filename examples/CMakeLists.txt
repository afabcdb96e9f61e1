# Each example becomes a complete project under examples/ in the build folder.
set(out "${CMAKE_CURRENT_BINARY_DIR}")
add_custom_target(examples ALL)

add_executable(make_audio audio/main.c audio/footsteps.c audio/rpg.c)
set_target_properties(make_audio PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${out}")
target_link_libraries(make_audio PRIVATE earshot_tools)

# Synthesises the audio of the example `recipe` into the project `name`, after any further files.
function(add_example_audio name recipe)
  add_custom_command(OUTPUT "${out}/${name}.stamp"
    COMMAND make_audio ${recipe} "${out}/${name}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${out}/${name}.stamp"
    DEPENDS make_audio ${ARGN}
    COMMENT "Synthesising the audio of examples/${name}"
    VERBATIM)
  add_custom_target(example_${name}_project DEPENDS "${out}/${name}.stamp")
  add_dependencies(examples example_${name}_project)
endfunction()

function(add_example name)
  file(GLOB_RECURSE texts RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS
    ${name}/*.yaml ${name}/*.scene)
  foreach(text ${texts})
    configure_file(${text} ${text} COPYONLY)
  endforeach()
  list(TRANSFORM texts PREPEND "${out}/")
  add_example_audio(${name} ${name} ${texts})
endfunction()

# As in a game's build: the bank and its header first, then the sources that use them.
function(add_example_program name)
  set(bank "${out}/${name}/${name}.bank")
  add_custom_command(OUTPUT "${bank}" BYPRODUCTS "${out}/${name}/${name}.h"
    COMMAND earshot build "${out}/${name}" -o "${bank}"
    DEPENDS earshot "${out}/${name}.stamp"
    VERBATIM)
  add_custom_target(example_${name}_bank DEPENDS "${bank}")
  add_dependencies(example_${name}_bank example_${name}_project)

  add_executable(example_${name} ${ARGN})
  add_dependencies(example_${name} example_${name}_bank)
  target_include_directories(example_${name} PRIVATE "${out}/${name}")
  target_compile_definitions(example_${name} PRIVATE BANK_PATH="${bank}")
  target_link_libraries(example_${name} PRIVATE earshot::earshot m)
  add_dependencies(examples example_${name})
endfunction()

add_example(walk)
add_example_program(walk walk/walk.c)

add_example(levels)

# The same levels with one word changed, to compare the memory.
file(READ levels/earshot.yaml yaml)
string(REPLACE "loading: on_reference" "loading: always" yaml "${yaml}")
file(GENERATE OUTPUT levels-always/earshot.yaml CONTENT "${yaml}")
configure_file(levels/levels.scene levels-always/levels.scene COPYONLY)
add_example_audio(levels-always levels)

add_example(rpg)
add_example_program(rpg rpg/rpg.c)
