# CPack runs this on the staged files. Debian wants two of them otherwise than other systems do.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
if(EXISTS "${share}/man/man1/earshot.1")
  execute_process(COMMAND gzip -9n "${share}/man/man1/earshot.1" COMMAND_ERROR_IS_FATAL ANY)
endif()
if(EXISTS "${share}/zsh/site-functions")
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
endif()
