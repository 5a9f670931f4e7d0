// Finds the stiffness, the damping and the first speed of a spring from its measured positions, by gradient descent
// through a simulation. Each thread starts from another guess.
//
//     refract-run examples/fit_spring.yaml examples/fit_spring.slang --print springs
//     refract-run examples/fit_spring.yaml examples/fit_spring.slang --print springs --device cpu

struct Spring : IDifferentiable {
    float stiffness, damping, speed;
}

StructuredBuffer<float> measured;
RWStructuredBuffer<Spring> springs; // The guesses, and afterwards the answers.

static const int SAMPLE_COUNT = 16;
static const float TIME_STEP = 0.2;

[Differentiable]
float squaredError(Spring spring) {
    float position = 1, speed = spring.speed, sum = 0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        speed -= (spring.stiffness * position + spring.damping * speed) * TIME_STEP;
        position += speed * TIME_STEP;
        float error = position - measured[i];
        sum += error * error;
    }
    return sum / SAMPLE_COUNT;
}

[shader("compute")]
[numthreads(4, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID) {
    const float rate = 0.5;
    Spring spring = springs[thread.x];
    for (int step = 0; step < 1000; step++) {
        var pair = diffPair(spring);
        bwd_diff(squaredError)(pair, -rate); // Leaves the gradient, times -rate, in pair.d.
        spring = Spring.dadd(spring, pair.d);
    }
    springs[thread.x] = spring;
}
