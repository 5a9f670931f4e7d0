// RUN(vulkan): refract -T lib_6_3 -spirv
// RUN(universal): refract -T lib_6_3 -spirv -fspv-target-env=universal1.5
// error(vulkan)@any: Vulkan needs an entry point
// CHECK(universal): LinkageAttributes "twice" Export
export float twice(float value) { return 2 * value; }
