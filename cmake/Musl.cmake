# Links the refract program with musl, where that is installed. Before `main`, glibc questions the processor, sets up its
# heap and touches a dozen pages, which is a quarter of a small compile. musl does next to nothing.

find_file(REFRACT_MUSL_SPECS musl-gcc.specs NO_DEFAULT_PATH
          PATHS /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-musl /usr/${CMAKE_SYSTEM_PROCESSOR}-linux-musl/lib64
                /usr/lib/musl/lib /usr/local/musl/lib)

# `sources` are the library's that the program does not compile itself.
function(link_with_musl program sources)
  set(specs -specs=${REFRACT_MUSL_SPECS})
  if(REFRACT_MUSL_SPECS)
    set(CMAKE_REQUIRED_FLAGS ${specs})
    check_c_source_compiles("#include <stdio.h>\nint main(void) { return puts(\"\"); }" REFRACT_CAN_LINK_MUSL)
  endif()
  if(NOT REFRACT_MUSL_SPECS OR NOT REFRACT_CAN_LINK_MUSL)
    return()
  endif()

  # Objects that were made with glibc's headers may name its functions. The archive's name is the one in compact.ld.
  set(library ${program}-musl-library)
  add_library(${library} STATIC ${sources} ${PROJECT_BINARY_DIR}/embedded_files.c)
  set_source_files_properties(${PROJECT_BINARY_DIR}/embedded_files.c PROPERTIES GENERATED ON)
  set_source_files_properties(${seldom_sources} PROPERTIES COMPILE_OPTIONS -Os)
  add_dependencies(${library} refract_library)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME refract_library EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${library} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${library} PUBLIC ${specs} PRIVATE ${tuning_options} -fno-pie)
  target_link_options(${library} INTERFACE ${specs})
  set_target_properties(${program} PROPERTIES LINK_LIBRARIES ${library})

  # The counts come from a program with glibc, whose headers give a few functions other branches.
  target_compile_options(${program} PRIVATE -Wno-coverage-mismatch)
  target_compile_options(${program}-counting PRIVATE -U_FORTIFY_SOURCE)
endfunction()
