add_executable(refract main.c output.c)
target_link_libraries(refract PRIVATE refract_library)

# Loading shared libraries takes longer than compiling a small shader.
option(REFRACT_STATIC "Link the refract program statically where the toolchain can" ON)
if(REFRACT_STATIC AND NOT REFRACT_SANITIZE)
  include(CheckCSourceCompiles)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES m)
  check_c_source_compiles("int main(void) { return 0; }" REFRACT_CAN_LINK_STATICALLY)
  if(REFRACT_CAN_LINK_STATICALLY)
    target_link_options(refract PRIVATE -static)
  endif()
endif()
