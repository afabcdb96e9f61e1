# Writes every file under FOLDER into OUTPUT, as the table of web_files.h.
file(GLOB_RECURSE paths RELATIVE "${FOLDER}" "${FOLDER}/*.html" "${FOLDER}/*.css" "${FOLDER}/*.js"
  "${FOLDER}/*.svg")
set(arrays "#include \"editor/web_files.h\"\n")
set(rows "")
foreach(path ${paths})
  string(MAKE_C_IDENTIFIER "web/${path}" name)
  file(READ "${FOLDER}/${path}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char ${name}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"/${path}\", ${name}, sizeof ${name} - 1},\n")
endforeach()
file(WRITE "${OUTPUT}" "${arrays}const web_file WEB_FILES[] = {\n${rows}    {0},\n};\n")
