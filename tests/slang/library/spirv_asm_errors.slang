// RUN: refract -spirv -fsyntax-only
void mistakes(int x) {
    spirv_asm { OpFrobnicate $x };                       // error: does not know 'OpFrobnicate'
    spirv_asm { OpMemoryBarrier Everywhere None };       // error: does not know 'Everywhere'
    spirv_asm { result:$$int = OpIAdd %early $x };       // error: no instruction before this defines 'early'
    spirv_asm { OpIAdd $x $x };                          // error: needs a type, and then 'result'
    spirv_asm { result:$x = OpIAdd $x $x };              // error: expected a type
    spirv_asm { result:$$int = OpLoad &(x + 1) };        // error: must be a variable
    spirv_asm { result:$$int = OpLoad builtin(No:int) }; // error: does not know the built-in 'No'
    spirv_asm { result:$$int = OpExtInst opencl 1 $x };  // error: takes glsl450 or an import
    spirv_asm { OpBranch %1 };                           // error: does not know 'OpBranch'
    spirv_asm { OpExtension 3 };                         // error: takes one string
    spirv_asm { OpDecorate $x Flat };                    // error: only the result of an instruction
    spirv_asm { %a:$$int = OpUndef; %a:$$int = OpUndef }; // error: 'a' is defined twice
    spirv_asm { result = OpTypeBool };                   // error: 'result' must be a value
}
