events:
  compressed: {file: ../scene/speech.wav, encode: vorbis}
