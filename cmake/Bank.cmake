# earshot_add_bank(NAME PROJECT FOLDER [BANK FILE] [HEADER FILE] [DEPENDS FILE...])
#
# Builds a project's bank and header, again whenever what they are made from changes. A target that
# links NAME is compiled after them, and can include the header. NAME's property EARSHOT_BANK is the
# bank's path. The defaults are NAME.bank and NAME/NAME.h in the current build folder.
# DEPENDS is for parts of the project that the build itself makes.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(_earshot_find_program result)
  if(NOT EARSHOT_PROGRAM AND TARGET earshot::cli AND NOT CMAKE_CROSSCOMPILING)
    set(${result} earshot::cli PARENT_SCOPE)
    return()
  endif()
  find_program(EARSHOT_PROGRAM earshot DOC "The earshot command, for this computer"
    NO_CMAKE_FIND_ROOT_PATH)
  if(NOT EARSHOT_PROGRAM)
    message(FATAL_ERROR "Building a bank needs the earshot command, which was not found. Install "
      "it, set EARSHOT_PROGRAM to its path, or build it along with the game: -DEARSHOT_TOOLS=ON")
  endif()
  set(${result} "${EARSHOT_PROGRAM}" PARENT_SCOPE)
endfunction()

# Sets `tracking` to the arguments, from the command's last options on, that say when it must run.
function(_earshot_track_inputs name tracking)
  file(RELATIVE_PATH here "${CMAKE_BINARY_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
  set(options --depfile CMakeFiles/${name}.d)
  set(depfile DEPFILE "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.d")
  if(CMAKE_GENERATOR MATCHES Ninja)
    # Only Ninja remembers that a command left its output as it was.
    set(${tracking} ${options} --if-changed ${depfile} PARENT_SCOPE)
  elseif(CMAKE_GENERATOR MATCHES Makefiles AND here MATCHES " ")
    # CMake writes a broken rule for a depfile in such a folder, so the command itself has to look.
    set(always "${CMAKE_CURRENT_BINARY_DIR}/${name}_always")
    add_custom_command(OUTPUT "${always}" COMMAND "" COMMENT "")
    set_source_files_properties("${always}" PROPERTIES SYMBOLIC ON)
    set(${tracking} --if-changed DEPENDS "${always}" PARENT_SCOPE)
  elseif(CMAKE_GENERATOR MATCHES Makefiles)
    # CMake adds each depfile to those before it, so a deleted file would be missed for ever.
    set(${tracking} ${options} COMMAND "${CMAKE_COMMAND}" -E rm -f
      CMakeFiles/${name}_cook.dir/compiler_depend.internal ${depfile} PARENT_SCOPE)
  else()
    set(${tracking} ${options} ${depfile} PARENT_SCOPE)
  endif()
endfunction()

function(earshot_add_bank name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROJECT;BANK;HEADER" DEPENDS)
  if(NOT DEFINED arg_PROJECT OR DEFINED arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR
      "Usage: earshot_add_bank(NAME PROJECT FOLDER [BANK FILE] [HEADER FILE] [DEPENDS FILE...])")
  endif()
  if(NOT DEFINED arg_BANK)
    set(arg_BANK "${name}.bank")
  endif()
  if(NOT DEFINED arg_HEADER)
    set(arg_HEADER "${name}/${name}.h")
  endif()
  get_filename_component(project "${arg_PROJECT}" ABSOLUTE)
  get_filename_component(bank "${arg_BANK}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(header "${arg_HEADER}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(header_folder "${header}" DIRECTORY)
  _earshot_find_program(program)
  _earshot_track_inputs(${name} tracking)

  add_custom_command(OUTPUT "${bank}" BYPRODUCTS "${header}"
    COMMAND "${program}" build "${project}" -o "${bank}" --header "${header}" ${tracking}
    DEPENDS "${program}" ${arg_DEPENDS}
    COMMENT "Cooking the bank ${name}"
    VERBATIM)
  add_custom_target(${name}_cook ALL DEPENDS "${bank}")

  add_library(${name} INTERFACE)
  add_dependencies(${name} ${name}_cook)
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${header_folder}>")
  set_target_properties(${name} PROPERTIES EARSHOT_BANK "${bank}")
endfunction()

cmake_policy(POP)
