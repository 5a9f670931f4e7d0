add_executable(measure measure.c)
target_compile_definitions(measure PRIVATE _XOPEN_SOURCE=700)
set_target_properties(measure PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
