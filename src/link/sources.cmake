if(EARSHOT_LINK)
  target_sources(earshot_objects PRIVATE
    link/link.c link/listing_posix.c link/request.c link/server.c link/socket_posix.c)
else()
  target_sources(earshot_objects PRIVATE link/link_none.c)
endif()
