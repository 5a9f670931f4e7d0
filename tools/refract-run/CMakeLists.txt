# What `make test` installed comes before what the system has.
set(installed_tools ${PROJECT_SOURCE_DIR}/.tools/vulkan)
find_path(YAML_INCLUDE_DIR yaml.h HINTS ${installed_tools}/include)
find_library(YAML_LIBRARY yaml HINTS ${installed_tools}/lib)
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan.h HINTS ${installed_tools}/include)
find_library(VULKAN_LIBRARY vulkan HINTS ${installed_tools}/lib)
if(NOT (YAML_INCLUDE_DIR AND YAML_LIBRARY AND VULKAN_INCLUDE_DIR AND VULKAN_LIBRARY))
  message(STATUS "Skipping refract-run: it needs libyaml and Vulkan's headers and loader, which `make test` installs")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(refract-run ${sources})
target_include_directories(refract-run PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_include_directories(refract-run SYSTEM PRIVATE ${YAML_INCLUDE_DIR} ${VULKAN_INCLUDE_DIR})
target_compile_definitions(refract-run PRIVATE _POSIX_C_SOURCE=200809L
                           INSTALLED_DRIVERS="${installed_tools}/share/vulkan/icd.d")
target_link_libraries(refract-run PRIVATE refract_library ${YAML_LIBRARY} ${VULKAN_LIBRARY} ${CMAKE_DL_LIBS})

# The device cuda-host carries the text of its header, and the kernels that it loads call back into the program.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS native/emulation.hpp)
file(READ native/emulation.hpp emulation HEX)
string(REGEX REPLACE "(..)" "0x\\1," emulation "${emulation}")
file(GENERATE OUTPUT emulation.hpp.inc CONTENT "${emulation}\n")
target_include_directories(refract-run PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(refract-run PROPERTIES ENABLE_EXPORTS ON)
