pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET GLOBAL
  flac libmpg123 libxxhash ogg opus opusfile vorbis vorbisenc)
target_link_libraries(earshot_tools PRIVATE PkgConfig::CODECS PkgConfig::SNDFILE)
target_sources(earshot_tools PRIVATE
  source/aiff.c
  source/audio_sink.c
  source/cache_folder.c
  source/cache_index.c
  source/chunks.c
  source/cooker.c
  source/decode.c
  source/entry.c
  source/file_range.c
  source/fingerprint.c
  source/flac.c
  source/formats.c
  source/level.c
  source/media.c
  source/mixdown.c
  source/mp3.c
  source/notes.c
  source/ogg_stream.c
  source/opus.c
  source/parallel.c
  source/plain_file.c
  source/vorbis.c
  source/vorbis_decoder.c
  source/vorbis_encoder.c
  source/vorbis_pager.c
  source/wav.c)
