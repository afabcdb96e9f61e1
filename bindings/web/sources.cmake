set(web_sources bridge.c members.c page.c worker.c worklet.c)
list(TRANSFORM web_sources PREPEND "${CMAKE_CURRENT_LIST_DIR}/core/")
