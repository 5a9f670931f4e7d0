# What users link: Refract::static, Refract::shared and Refract::dxcompiler. Each shows only its public names. Otherwise a
# program with a function called `convert` would not link.
include(GNUInstallDirs)
set(public_includes $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# The API's functions are those that its headers declare.
set(api_headers ${PROJECT_SOURCE_DIR}/include/refract.h ${PROJECT_SOURCE_DIR}/include/refract_session.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${api_headers})
set(api_names)
foreach(header IN LISTS api_headers)
  file(READ ${header} declarations)
  string(REGEX MATCHALL "refract_[a-z_]+\\(" calls "${declarations}")
  string(REPLACE "(" "" names "${calls}")
  list(APPEND api_names ${names})
endforeach()
list(REMOVE_DUPLICATES api_names)

function(add_shared_library target)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" "SOURCES;EXPORTS")
  add_library(${target} SHARED ${library_SOURCES})
  target_link_libraries(${target} PRIVATE refract_library)
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
  set(exports ${PROJECT_BINARY_DIR}/${target})
  if(WIN32)
    list(JOIN library_EXPORTS "\n" names)
    file(GENERATE OUTPUT ${exports}.def CONTENT "EXPORTS\n${names}\n")
    target_sources(${target} PRIVATE ${exports}.def)
    target_link_options(${target} PRIVATE -static)
    set_target_properties(${target} PROPERTIES PREFIX "")
  elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    file(GENERATE OUTPUT ${exports}.map CONTENT "{ global: ${library_EXPORTS}; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports}.map)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports}.map)
  endif()
  if(NOT is_top_level)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

add_shared_library(refract_shared SOURCES $<TARGET_OBJECTS:refract_library> EXPORTS ${api_names})
set_target_properties(refract_shared PROPERTIES OUTPUT_NAME refract EXPORT_NAME shared VERSION ${PROJECT_VERSION}
                                                SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(refract_shared INTERFACE ${public_includes})
add_library(Refract::shared ALIAS refract_shared)

# It has a folder of its own, so that it never stands in for DXC's unless that is asked for.
file(GLOB dxcompiler_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/compat/dxcompiler/*.c)
add_shared_library(refract_dxcompiler SOURCES ${dxcompiler_sources} EXPORTS DxcCreateInstance DxcCreateInstance2)
target_include_directories(refract_dxcompiler PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_target_properties(refract_dxcompiler PROPERTIES OUTPUT_NAME dxcompiler EXPORT_NAME dxcompiler
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/dxcompiler
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/dxcompiler)
add_library(Refract::dxcompiler ALIAS refract_dxcompiler)

# With GNU's or LLVM's binary tools, the static library is one object in which every other name is local.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY)
  add_custom_command(
    OUTPUT refract.o
    COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:refract_library> -o refract.o
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=refract_* refract.o
    DEPENDS refract_library
    VERBATIM)
  add_library(refract_public STATIC ${PROJECT_BINARY_DIR}/refract.o)
else()
  add_library(refract_public STATIC $<TARGET_OBJECTS:refract_library>)
endif()
set_target_properties(refract_public PROPERTIES OUTPUT_NAME refract EXPORT_NAME static LINKER_LANGUAGE C)
target_include_directories(refract_public INTERFACE ${public_includes})
target_link_libraries(refract_public INTERFACE ${system_libraries})
add_library(Refract::static ALIAS refract_public)
