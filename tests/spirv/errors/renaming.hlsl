// RUN: refract -T lib_6_3 -spirv -fspv-entrypoint-name=main
[shader("vertex")] void place() {}
[shader("pixel")] void paint() {} // error: cannot rename more than one entry point
