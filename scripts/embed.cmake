# Writes the table that src/base/embedded.h declares. It is a CMake script so that a cross build runs no program of its own.
#
#     cmake -DOUTPUT=embedded_files.c -DROOT=src "-DFILES=a;b" -P embed.cmake

set(index 0)
foreach(path IN LISTS FILES)
  file(READ ${ROOT}/${path} bytes HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
  string(APPEND texts "static const unsigned char text${index}[] = {\n${bytes}0};\n")
  string(APPEND rows "    {\"${path}\", (const char *)text${index}, sizeof text${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded.h\"\n${texts}const EmbeddedFile embedded_files[] = {\n${rows}    {0}};\n")
