// RUN: refract -T lib_6_5 -spirv -fspv-target-env=vulkan1.2
[shader("miss")]        // note: the other stage is given here
[shader("callable")]    // error: the shader stage 'callable' conflicts with 'miss'
void both() {}

[shader("miss")] void declared();       // note: the other stage is given here
[shader("anyhit")] void declared() {}   // error: conflicts with 'miss'

[shader] void none() {}                 // error: too few arguments
[shader("miss", "miss")] void two() {}  // error: too many arguments
[shader(1)] void number() {}            // error: takes a string
