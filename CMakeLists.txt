cmake_minimum_required(VERSION 3.18)
project(Refract VERSION 0.1.0 DESCRIPTION "A small, fast shader compiler" LANGUAGES C)

# Inside another project, only the compiler and its libraries are built.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(is_top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes)

if(MINGW)
  # Its printf is C99's, but the checker assumes Microsoft's. Builds for Linux check the formats.
  add_compile_options(-Wno-format)
endif()

# Without a profile, -O3 makes the compiler a tenth larger and no faster: most of its code runs a few times, from a cold cache.
string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

option(REFRACT_WERROR "Treat warnings as errors" OFF)
option(REFRACT_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(REFRACT_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(REFRACT_FUZZ "Build the programs under fuzz, with clang and REFRACT_SANITIZE" OFF)
option(REFRACT_TRAIN "Optimize the refract program with a profile, in a release build with gcc" ${is_top_level})
option(REFRACT_MUSL "Link the trained program with musl, if that is installed" ON)
option(REFRACT_UNIT_TESTS "Build the programs under tests/unit" ${is_top_level})
option(REFRACT_INSTALL "Add the rules for installing and packaging" ${is_top_level})
if(REFRACT_WERROR)
  add_compile_options(-Werror)
endif()
if(REFRACT_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  # The end of an empty array is NULL + 0. Only clang's check objects, so gcc's is the one that looks at pointers.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
elseif(REFRACT_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()
if(REFRACT_FUZZ)
  # Tracing comparisons would halve the speed, and the dictionary already has the words that they look for.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table -gline-tables-only)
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
list(FILTER library_sources EXCLUDE REGEX "/src/compat/dxcompiler/[^/]*$")
# What an ordinary compile runs is kept together, so that it maps fewer pages of the program.
set(seldom_sources ${library_sources})
list(FILTER seldom_sources INCLUDE REGEX "/src/(reflect|pass/autodiff|target/(c|cuda|glsl|hlsl|text|wgsl))/[^/]*$")
set(other_sources ${library_sources})
list(FILTER other_sources INCLUDE REGEX "/src/(driver/batch|front/wgsl/[a-z]+|front/hlsl/[a-z]+/slang)/[^/]*$")
list(REMOVE_ITEM library_sources ${other_sources} ${seldom_sources})
set(usual_sources ${library_sources})
list(APPEND library_sources ${other_sources} ${seldom_sources})
if(NOT WIN32)
  find_package(Threads REQUIRED)
  set(system_libraries m ${CMAKE_DL_LIBS} ${CMAKE_THREAD_LIBS_INIT})
endif()
add_library(refract_library STATIC ${library_sources} ${PROJECT_BINARY_DIR}/embedded_files.c)
target_include_directories(refract_library PUBLIC include PRIVATE src)
# One set of objects serves the programs and the shared libraries, whose own functions nothing may replace.
set_target_properties(refract_library PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(refract_library PRIVATE -fno-semantic-interposition)
# What runs for few shaders, or is followed by something far slower, is better small than quick.
set_source_files_properties(${seldom_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
# gcc's generic tuning clears each symbol and declaration with `rep stos`, which takes longer to start than to finish.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(tuning_options $<$<CONFIG:Release>:-mtune=skylake>)
endif()
target_compile_options(refract_library PRIVATE ${tuning_options})
set(version_definition REFRACT_VERSION="${PROJECT_VERSION}")
set_source_files_properties(src/driver/job.c PROPERTIES COMPILE_DEFINITIONS ${version_definition})
target_link_libraries(refract_library PUBLIC ${system_libraries})

include(cmake/Libraries.cmake)
include(cmake/RefractShaders.cmake)
add_subdirectory(tools/refract)
add_executable(Refract::refract ALIAS refract)

if(is_top_level AND NOT WIN32)
  # Each of these folders is one program.
  file(GLOB tool_lists CONFIGURE_DEPENDS tools/refract-*/CMakeLists.txt)
  foreach(tool_list IN LISTS tool_lists)
    get_filename_component(tool_folder ${tool_list} DIRECTORY)
    add_subdirectory(${tool_folder})
  endforeach()
  if(REFRACT_UNIT_TESTS)
    add_subdirectory(tests/unit)
  endif()
  add_subdirectory(bench)
  add_subdirectory(fuzz)
endif()

if(REFRACT_INSTALL)
  include(cmake/Install.cmake)
endif()
