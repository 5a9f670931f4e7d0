add_executable(refract-opt main.c)
target_include_directories(refract-opt PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(refract-opt PRIVATE refract_library)
