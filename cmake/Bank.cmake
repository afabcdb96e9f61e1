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
  set(depfile CMakeFiles/${name}.d)
  _earshot_find_program(program)

  set(for_generator "")
  if(CMAKE_GENERATOR MATCHES Ninja)
    # Only Ninja remembers that a command left its output as it was.
    set(for_generator --if-changed)
  elseif(CMAKE_GENERATOR MATCHES Makefiles)
    # CMake adds each depfile to those before it, so a deleted file would be missed for ever.
    set(for_generator COMMAND "${CMAKE_COMMAND}" -E rm -f
      CMakeFiles/${name}_cook.dir/compiler_depend.internal)
  endif()
  add_custom_command(OUTPUT "${bank}" BYPRODUCTS "${header}"
    COMMAND "${program}" build "${project}" -o "${bank}" --header "${header}"
      --depfile "${depfile}" ${for_generator}
    DEPENDS "${program}" ${arg_DEPENDS}
    DEPFILE "${CMAKE_CURRENT_BINARY_DIR}/${depfile}"
    COMMENT "Cooking the bank ${name}"
    VERBATIM)
  add_custom_target(${name}_cook ALL DEPENDS "${bank}")

  add_library(${name} INTERFACE)
  add_dependencies(${name} ${name}_cook)
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${header_folder}>")
  set_target_properties(${name} PROPERTIES EARSHOT_BANK "${bank}")
endfunction()

cmake_policy(POP)
