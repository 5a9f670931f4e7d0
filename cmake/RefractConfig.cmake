# What find_package(Refract) reads.
include("${CMAKE_CURRENT_LIST_DIR}/RefractTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/RefractShaders.cmake")
