if(WIN32)
  add_executable(refract main.c batch.c twin.c windows/system.c)
  target_link_options(refract PRIVATE -municode -static)
else()
  add_executable(refract main.c batch.c twin.c posix/memory.c posix/system.c)
endif()
target_include_directories(refract PRIVATE .)
target_link_libraries(refract PRIVATE refract_library)

# Loading shared libraries takes longer than compiling a small shader.
option(REFRACT_STATIC "Link the refract program statically where the toolchain can" ON)
if(REFRACT_STATIC AND NOT REFRACT_SANITIZE AND NOT REFRACT_SANITIZE_THREADS AND NOT WIN32)
  include(CheckCSourceCompiles)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES m)
  check_c_source_compiles("int main(void) { return 0; }" REFRACT_CAN_LINK_STATICALLY)
  if(REFRACT_CAN_LINK_STATICALLY)
    # Only a dynamically linked program can load NVRTC: see twin.h.
    get_target_property(refract_sources refract SOURCES)
    add_executable(refract-dynamic ${refract_sources})
    target_include_directories(refract-dynamic PRIVATE .)
    target_link_libraries(refract-dynamic PRIVATE refract_library)
    target_compile_definitions(refract PRIVATE REFRACT_TWIN="refract-dynamic")
    add_dependencies(refract refract-dynamic)
    target_link_options(refract PRIVATE -static -Wl,--wrap=dlopen)
  endif()
endif()

if(NOT TARGET refract-dynamic OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
  return()
endif()

# Each segment and each page of the program costs time at its start and at its end.
set(compact_options -Wl,--gc-sections,-z,noseparate-code -Wl,-T,${CMAKE_CURRENT_SOURCE_DIR}/posix/compact.ld)
set(CMAKE_REQUIRED_LINK_OPTIONS -static ${compact_options})
check_c_source_compiles("int main(void) { return 0; }" REFRACT_CAN_LINK_COMPACTLY)
if(NOT REFRACT_CAN_LINK_COMPACTLY)
  return()
endif()
target_link_options(refract PRIVATE ${compact_options})

if(REFRACT_TRAIN AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 11
   AND NOT CMAKE_CROSSCOMPILING)
  include(${PROJECT_SOURCE_DIR}/cmake/Training.cmake)
  add_trained_sources(refract "${usual_sources}")
else()
  # The whole archive is taken so that it keeps its order. What nothing needs goes again.
  target_link_options(refract PRIVATE LINKER:--whole-archive,$<TARGET_FILE:refract_library>,--no-whole-archive)
endif()
