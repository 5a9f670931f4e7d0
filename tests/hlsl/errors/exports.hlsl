// RUN: refract -T lib_6_3 -spirv -fspv-target-env=universal1.5
float scale;
static const float two = 2;
static float twice = scale * two;

float read() { return twice; }

export float constant() { return scale * two; }
export float computed() { return read(); } // error: an exported function cannot use 'twice'
