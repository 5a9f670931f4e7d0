// RUN: refract -T lib_6_9 -spirv -fspv-target-env=vulkan1.3 -verify
void wait() { Barrier(UAV_MEMORY, GROUP_SYNC); } // expected-error {{needs a thread group}}
void unreached() { Barrier(0, DEVICE_SCOPE); }

[shader("compute")] [numthreads(1, 1, 1)] void grouped() { wait(); }
[shader("vertex")] void alone() { wait(); }
[shader("vertex")] void hitless() { dx::HitObject::MakeNop(); } // expected-error {{cannot have a hit object}}
