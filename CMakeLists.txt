cmake_minimum_required(VERSION 3.18)
project(Refract VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes)

option(REFRACT_WERROR "Treat warnings as errors" OFF)
option(REFRACT_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(REFRACT_UNIT_TESTS "Build the programs under tests/unit" ON)
if(REFRACT_WERROR)
  add_compile_options(-Werror)
endif()
if(REFRACT_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# Shader source that the compiler carries: see src/base/embedded.h.
file(GLOB_RECURSE embedded_files RELATIVE ${PROJECT_SOURCE_DIR}/src CONFIGURE_DEPENDS src/*)
list(FILTER embedded_files INCLUDE REGEX "/(headers|prelude)/")
list(TRANSFORM embedded_files PREPEND ${PROJECT_SOURCE_DIR}/src/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(
  OUTPUT embedded_files.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded_files.c -DROOT=${PROJECT_SOURCE_DIR}/src "-DFILES=${embedded_files}" -P
          ${PROJECT_SOURCE_DIR}/scripts/embed.cmake
  DEPENDS scripts/embed.cmake ${embedded_paths}
  VERBATIM)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
if(WIN32)
  list(FILTER library_sources EXCLUDE REGEX "/src/host/posix/[^/]*$")
else()
  list(FILTER library_sources EXCLUDE REGEX "/src/host/windows/[^/]*$")
endif()
find_package(Threads REQUIRED)
add_library(refract_library STATIC ${library_sources} ${PROJECT_BINARY_DIR}/embedded_files.c)
target_include_directories(refract_library PUBLIC include PRIVATE src)
set_source_files_properties(src/driver/job.c PROPERTIES COMPILE_DEFINITIONS REFRACT_VERSION="${PROJECT_VERSION}")
target_link_libraries(refract_library PUBLIC m ${CMAKE_DL_LIBS} Threads::Threads)

# What users link, librefract.a, is all of that as one object in which only the API's names are global. Otherwise a
# program with a function called `convert` would not link. It takes GNU's or LLVM's binary tools.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY)
  add_custom_command(
    OUTPUT refract.o
    COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:refract_library> -o refract.o
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=refract_* refract.o
    DEPENDS refract_library
    VERBATIM)
  add_library(refract_public STATIC ${PROJECT_BINARY_DIR}/refract.o)
  set_target_properties(refract_public PROPERTIES OUTPUT_NAME refract LINKER_LANGUAGE C)
  target_include_directories(refract_public INTERFACE include)
  target_link_libraries(refract_public INTERFACE $<TARGET_PROPERTY:refract_library,INTERFACE_LINK_LIBRARIES>)
else()
  set_target_properties(refract_library PROPERTIES OUTPUT_NAME refract)
  add_library(refract_public ALIAS refract_library)
endif()

# Each folder with a CMakeLists.txt under tools/ is one program.
file(GLOB tool_lists CONFIGURE_DEPENDS tools/*/CMakeLists.txt)
foreach(tool_list IN LISTS tool_lists)
  get_filename_component(tool_folder ${tool_list} DIRECTORY)
  add_subdirectory(${tool_folder})
endforeach()

if(REFRACT_UNIT_TESTS)
  add_subdirectory(tests/unit)
endif()

add_subdirectory(bench)
