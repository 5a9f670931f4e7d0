// RUN: refract -spirv -fsyntax-only
[SpecializationConstant] const int2 pair = 1; // error: a specialization constant must be a scalar
struct [__vector] Mixed { int count; Texture2D image; }; // warning: unknown attribute '__vector' is ignored
