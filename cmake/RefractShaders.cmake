# refract_add_shaders(NAME [SOURCES ...] [JOB_FILES ...] [INCLUDE_DIRECTORIES ...] [FLAGS ...] [DEPENDS ...]
#                     [OUTPUT_DIRECTORY FOLDER] [SHARDS COUNT])
#
# Adds a target that compiles a batch of shaders. docs/batches.md describes it.
cmake_policy(PUSH)
if(POLICY CMP0116)
  cmake_policy(SET CMP0116 NEW) # CMake translates the paths in depfiles for Ninja.
endif()

# The arguments go through a file, where no shell expands their braces and no limit on length holds.
function(_refract_write_response_file path)
  set(content "")
  foreach(argument IN LISTS ARGN)
    string(REGEX REPLACE "(\\\\+)(\"|$)" "\\1\\1\\2" argument "${argument}")
    string(REPLACE "\"" "\\\"" argument "${argument}")
    string(APPEND content "\"${argument}\"\n")
  endforeach()
  file(GENERATE OUTPUT "${path}" CONTENT "${content}")
endfunction()

function(refract_add_shaders name)
  cmake_parse_arguments(PARSE_ARGV 1 batch "" "OUTPUT_DIRECTORY;SHARDS" "SOURCES;JOB_FILES;INCLUDE_DIRECTORIES;FLAGS;DEPENDS")
  if(batch_UNPARSED_ARGUMENTS OR NOT (batch_SOURCES OR batch_JOB_FILES))
    message(FATAL_ERROR "refract_add_shaders(${name}) needs SOURCES or JOB_FILES, and a keyword before every value")
  endif()
  if(DEFINED batch_SHARDS AND NOT batch_SHARDS MATCHES "^[1-9][0-9]*$")
    message(FATAL_ERROR "refract_add_shaders(${name}): SHARDS is '${batch_SHARDS}', which is not a count")
  endif()
  if(NOT batch_OUTPUT_DIRECTORY)
    set(batch_OUTPUT_DIRECTORY ${name})
  endif()
  get_filename_component(root "${batch_OUTPUT_DIRECTORY}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  set(compiler Refract::refract)
  if(REFRACT_EXECUTABLE)
    set(compiler "${REFRACT_EXECUTABLE}")
  endif()

  set(arguments -source-dir "${CMAKE_CURRENT_SOURCE_DIR}" ${batch_SOURCES} ${batch_FLAGS})
  foreach(job_file IN LISTS batch_JOB_FILES)
    get_filename_component(job_file "${job_file}" ABSOLUTE)
    list(APPEND arguments -job-file "${job_file}")
  endforeach()
  foreach(folder IN LISTS batch_INCLUDE_DIRECTORIES)
    get_filename_component(folder "${folder}" ABSOLUTE)
    string(REGEX REPLACE "([{}])" "\\1\\1" folder "${folder}")
    list(APPEND arguments -I "${folder}")
  endforeach()
  set(response_file "${CMAKE_CURRENT_BINARY_DIR}/${name}.rsp")
  _refract_write_response_file("${response_file}" ${arguments})

  set(manifests)
  set(shard_count 1)
  if(batch_SHARDS)
    set(shard_count ${batch_SHARDS})
  endif()
  foreach(shard RANGE 1 ${shard_count})
    set(folder "${root}")
    if(batch_SHARDS)
      set(folder "${root}/${shard}")
    endif()
    set(manifest "${folder}/${name}.json")
    add_custom_command(
      OUTPUT "${manifest}"
      COMMAND ${compiler} -output-dir "${folder}" -manifest "${manifest}" -shard ${shard}/${shard_count} -prune -MD
              "@${response_file}"
      DEPENDS ${compiler} "${response_file}" ${batch_DEPENDS}
      DEPFILE "${manifest}.d"
      COMMENT "Compiling the shaders of ${name} (${shard}/${shard_count})"
      VERBATIM)
    list(APPEND manifests "${manifest}")
  endforeach()
  add_custom_target(${name} ALL DEPENDS ${manifests})
  set_target_properties(${name} PROPERTIES REFRACT_MANIFESTS "${manifests}")
endfunction()

cmake_policy(POP)
