# docs/testing.md describes these programs.
if(REFRACT_UNIT_TESTS)
  add_executable(replay replay.c input.c)
  target_link_libraries(replay PRIVATE refract_library)
endif()

if(REFRACT_FUZZ)
  # The harness is not what is being explored, and its branches would count as progress.
  add_library(fuzz_harness OBJECT input.c mutate.c)
  target_compile_options(fuzz_harness PRIVATE -fno-sanitize=all -fno-sanitize-coverage=inline-8bit-counters,pc-table)
  target_link_libraries(fuzz_harness PUBLIC refract_library)
  foreach(fuzzer preprocessor hlsl slang wgsl)
    add_executable(fuzz-${fuzzer} fuzzer.c)
    target_compile_definitions(fuzz-${fuzzer} PRIVATE FUZZER="${fuzzer}")
    target_link_options(fuzz-${fuzzer} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz-${fuzzer} PRIVATE fuzz_harness)
  endforeach()
endif()
