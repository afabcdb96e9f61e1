# Each example becomes a complete project under examples/ in the build folder.
set(out "${CMAKE_CURRENT_BINARY_DIR}")
add_custom_target(examples ALL)

add_executable(make_audio
  audio/main.c audio/adaptive.c audio/footsteps.c audio/rhythm.c audio/rpg.c)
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

# As in a game's build, the bank and its header come before the code, which links `NAME_bank`.
function(add_example_bank name)
  set(bank "${out}/${name}/${name}.bank")
  earshot_add_bank(${name}_bank PROJECT "${out}/${name}" BANK "${bank}" HEADER ${name}/${name}.h
    DEPENDS "${out}/${name}.stamp")
  add_dependencies(${name}_bank_cook example_${name}_project)
  target_compile_definitions(${name}_bank INTERFACE BANK_PATH="${bank}")
endfunction()

function(add_example_program name source)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE ${name}_bank ${ARGN} earshot::earshot m)
  add_dependencies(examples example_${name})
endfunction()

add_example(walk)
add_example_bank(walk)
add_example_program(walk walk/walk.c)

add_example(levels)

# The same levels with one word changed, to compare the memory.
file(READ levels/earshot.yaml yaml)
string(REPLACE "loading: on_reference" "loading: always" yaml "${yaml}")
file(GENERATE OUTPUT levels-always/earshot.yaml CONTENT "${yaml}")
configure_file(levels/levels.scene levels-always/levels.scene COPYONLY)
add_example_audio(levels-always levels)

add_example(rpg)
add_example_bank(rpg)
add_example_program(rpg rpg/rpg.c)

add_example(adaptive)

# The rhythm game is in libraries so that the tests can play it. Only its window needs SDL2.
add_example(rhythm)
add_example_bank(rhythm)
add_library(rhythm_rules STATIC rhythm/calibration.c rhythm/game.c rhythm/song.c)
target_include_directories(rhythm_rules PUBLIC rhythm)
target_link_libraries(rhythm_rules PUBLIC rhythm_bank earshot::earshot m)

pkg_check_modules(SDL2 IMPORTED_TARGET GLOBAL sdl2>=2.0.18)
if(SDL2_FOUND)
  add_library(rhythm_drawing STATIC rhythm/draw_road.c rhythm/draw_screens.c rhythm/paint.c)
  target_link_libraries(rhythm_drawing PUBLIC rhythm_rules PkgConfig::SDL2)
  add_example_program(rhythm rhythm/main.c rhythm_drawing)

  # The walk's bank as one of the files in a game's pack.
  add_custom_command(OUTPUT "${out}/game.tar"
    COMMAND "${CMAKE_COMMAND}" -E tar cf game.tar --format=gnutar walk/walk.scene walk/walk.bank
    DEPENDS "${out}/walk/walk.bank"
    VERBATIM)
  add_executable(example_hosted hosted/hosted.c hosted/pack.c "${out}/game.tar")
  target_link_libraries(example_hosted PRIVATE walk_bank earshot::earshot PkgConfig::SDL2)
  add_dependencies(examples example_hosted)
  target_compile_definitions(example_hosted PRIVATE PACK_PATH="${out}/game.tar")
endif()
