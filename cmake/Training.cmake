# Profile-guided optimization of the refract program. A process that lives for a few milliseconds runs most of its code
# only a few times, from a cold cache, so it matters much that the usual way through is straight and lies together.
#
# The sources that an ordinary compile runs are built with counters, that program compiles the shaders below, and the
# sources are built again with the counts. Everything else comes from the library, as it is.

set(training_runs
    "-T cs_6_0 bench/training/resolve.hlsl"
    "-T cs_6_2 -enable-16bit-types -D ENGINE_HALF_PRECISION -I bench/training bench/training/resolve.hlsl"
    "-T cs_6_6 -D ENGINE_WIDE_WAVES -O3 -Wno-conversion -no-warnings -E main bench/training/resolve.hlsl"
    "-T vs_6_6 -E place -rootsig-define ROOT_SIGNATURE bench/training/foliage.hlsl"
    "-T ps_6_0 bench/training/foliage.hlsl"
    "-T ps_6_0 bench/shaders/blit.hlsl"
    "-T ps_6_0 bench/shaders/pbr.hlsl"
    "-T cs_6_0 bench/shaders/denoise.hlsl"
    "-T cs_6_0 bench/shaders/reduce.hlsl"
    "-T cs_6_0 bench/kernels/path_tracer.hlsl"
    "-T cs_6_0 bench/kernels/block_compressor.hlsl"
    "-T cs_6_0 bench/kernels/skin_and_shade.hlsl"
    "-T cs_6_0 bench/kernels/sort.hlsl"
    "-T cs_6_0 examples/fit_spring.slang")

set(counts ${CMAKE_CURRENT_BINARY_DIR}/counts)

# Has the target `counting` run before `program` is compiled.
function(add_training program counting)
  set(commands)
  foreach(run IN LISTS training_runs)
    separate_arguments(run)
    list(APPEND run -Fo ${counts}/output)
    list(APPEND commands COMMAND ${counting} -target dxil ${run} COMMAND ${counting} -spirv -fspv-target-env=vulkan1.2 ${run})
  endforeach()
  add_custom_command(
    OUTPUT trained
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${counts}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${counts} ${commands}
    COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_CURRENT_BINARY_DIR}/trained
    DEPENDS ${counting}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Training ${program}"
    VERBATIM)
  add_custom_target(${program}-training DEPENDS trained)
  add_dependencies(${program} ${program}-training)
endfunction()

# Adds `sources` to the target `program`, which is otherwise complete.
function(add_trained_sources program sources)
  set(counting ${program}-counting)
  add_executable(${counting})
  foreach(property SOURCES INCLUDE_DIRECTORIES COMPILE_DEFINITIONS LINK_LIBRARIES LINK_OPTIONS)
    get_target_property(value ${program} ${property})
    set_target_properties(${counting} PROPERTIES ${property} "${value}")
  endforeach()
  set_target_properties(${counting} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  # clang-tidy does not know gcc's options. Other targets give it a command for each of these sources.
  set_target_properties(${program} ${counting} PROPERTIES EXPORT_COMPILE_COMMANDS OFF HAS_COUNTS ON)

  # Both builds of a source must agree on the name of its counts, which is otherwise that of the object file.
  get_target_property(own_sources ${program} SOURCES)
  foreach(source IN LISTS sources own_sources)
    string(REPLACE "${PROJECT_SOURCE_DIR}/" "" name "${source}")
    string(MAKE_C_IDENTIFIER "${name}" name)
    set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS
                                "$<$<BOOL:$<TARGET_PROPERTY:HAS_COUNTS>>:-dumpbase$<SEMICOLON>${counts}/${name}>")
  endforeach()
  # With counts to go by, inlining pays. Copying loops and paths, or parting functions, only takes more pages.
  set(options -O3 -fno-tree-vectorize -fno-unswitch-loops -fno-split-loops -fno-peel-loops -fno-unroll-loops
              -fno-split-paths -fno-tracer -fno-reorder-blocks-and-partition)
  foreach(target ${program} ${counting})
    target_sources(${target} PRIVATE ${sources})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(${target} PRIVATE ${options} ${tuning_options} -fno-pie -fno-asynchronous-unwind-tables)
    target_compile_definitions(${target} PRIVATE ${version_definition})
  endforeach()
  target_compile_options(${counting} PRIVATE -fprofile-generate)
  target_link_options(${counting} PRIVATE -fprofile-generate -no-pie)

  add_training(${program} ${counting})

  # What the training hardly reached is built for size, and moved out of the way.
  set(use -flto=auto -fprofile-use)
  target_compile_options(${program} PRIVATE ${use} -Wno-missing-profile)
  target_link_options(${program} PRIVATE ${options} ${use})
endfunction()
