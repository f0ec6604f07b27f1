# cmake -DBINARY=... -DOUTPUT=... -P EmbedSpirv.cmake
# Writes a SPIR-V file's little-endian words as the items of a C++ array.
file(READ ${BINARY} digits HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${digits}")
file(WRITE ${OUTPUT} "${words}")
