// RUN(glsl): refract -target glsl
// RUN(spirv): refract -spirv
RWStructuredBuffer<uint> result;

uint unreached() { return spirv_asm { result:$$uint = OpUndef }; }
uint reached() { return spirv_asm { result:$$uint = OpUndef }; } // error(glsl): spirv_asm is supported only for SPIR-V
uint native() { __intrinsic_asm "gl_NumWorkGroups.x + $T0"; } // error: of the escapes of __intrinsic_asm

[shader("compute")]
void main() {
    result[0] = reached(); // note(glsl): 'reached' is used here
    result[2] = native();  // note: 'native' is used here
    result[1] = cudaThreadIdx().x; // error: 'cudaThreadIdx' is not supported for this target
}
