if(EARSHOT_LINK)
  target_sources(earshot_objects PRIVATE
    link/link.c link/listing_${system}.c link/request.c link/server.c link/socket_${system}.c)
  if(WIN32)
    target_link_libraries(earshot_objects PUBLIC bcrypt ws2_32)
  endif()
else()
  target_sources(earshot_objects PRIVATE link/link_none.c)
endif()
