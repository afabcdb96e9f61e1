# The programs that both this machine's build and the other platforms' have.
set(here "${CMAKE_CURRENT_LIST_DIR}")

add_library(portable_render STATIC "${here}/render.c")
target_include_directories(portable_render PUBLIC "${here}/..")
target_link_libraries(portable_render PUBLIC earshot::earshot)

foreach(name render_scene render_kept)
  add_executable(${name} "${here}/${name}.c")
  target_link_libraries(${name} PRIVATE portable_render)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${portable}")
endforeach()

# add_system_tests(BANKS CMOCKA) adds the tests that need the banks in that folder.
function(add_system_tests banks cmocka)
  add_library(portable_support STATIC "${here}/banks.c" "${here}/os_$<IF:$<BOOL:${WIN32}>,windows,posix>.c")
  target_link_libraries(portable_support PUBLIC portable_render earshot_internal ${cmocka})
  foreach(name files threads)
    set(scratch "${portable}/scratch-${name}")
    file(MAKE_DIRECTORY "${scratch}")
    add_executable(portable_${name} "${here}/${name}.c")
    target_link_libraries(portable_${name} PRIVATE portable_support)
    set_target_properties(portable_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${portable}")
    add_test(NAME portable_${name} COMMAND portable_${name} WORKING_DIRECTORY "${scratch}")
    set_tests_properties(portable_${name} PROPERTIES TIMEOUT 300
      ENVIRONMENT "EARSHOT_BANKS=${banks};XDG_RUNTIME_DIR=${scratch}")
  endforeach()
endfunction()
