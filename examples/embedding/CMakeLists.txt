# A project that uses Refract: from an installed package, or with -DREFRACT_GIT=URL through FetchContent.
cmake_minimum_required(VERSION 3.20)
project(Embedding LANGUAGES C)

if(REFRACT_GIT)
  include(FetchContent)
  FetchContent_Declare(Refract GIT_REPOSITORY "${REFRACT_GIT}" GIT_TAG "${REFRACT_GIT_TAG}")
  FetchContent_MakeAvailable(Refract)
else()
  find_package(Refract 0.1 REQUIRED)
endif()

# Shaders that are compiled while the program runs.
foreach(kind static shared)
  add_executable(tint-${kind} tint.c)
  target_link_libraries(tint-${kind} PRIVATE Refract::${kind})
endforeach()

# Shaders that are compiled with the program.
refract_add_shaders(shaders
  SOURCES passes/tint.hlsl
  INCLUDE_DIRECTORIES common
  FLAGS -T ps_6_0 -spirv "-DLEVEL={1,2}")
