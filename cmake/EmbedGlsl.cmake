# cmake -DGLSLC=... -DFOLDER=... -DSOURCE=... -DMACROS=-DA;-DB -DOUTPUT=... -P EmbedGlsl.cmake
# Resolves a shader's includes and macros, which OpenGL cannot, and writes it as a C++ string.
execute_process(COMMAND ${GLSLC} -E --target-env=opengl -DOPENGL ${MACROS} -I ${FOLDER} ${FOLDER}/${SOURCE}
                OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "#[^\n]*" "" text "${text}")
string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
file(WRITE ${OUTPUT} "R\"glsl(${text})glsl\"\n")
