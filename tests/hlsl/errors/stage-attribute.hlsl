// RUN: refract -T lib_6_5 -spirv -Wno-strict-hlsl -fspv-target-env=vulkan1.2
[shader("miss")]        // error: the shader stage 'miss' conflicts with 'callable'
[shader("callable")]    // note: the other stage is given here
void both() {}

[shader("miss")] void declared();       // note: the other stage is given here
[shader("anyhit")] void declared() {}   // error: conflicts with 'miss'

[shader] void none() {}                 // error: too few arguments
[shader("miss", "miss")] void two() {}  // error: too many arguments
[shader(1)] void number() {}            // error: takes a string
