// RUN: refract -fsyntax-only
// What only the effects framework read is passed over.
float brightness < string label = "Brightness"; > = 1; // warning: effect annotation is ignored
SamplerState smooth { Filter = MIN_MAG_MIP_LINEAR; };   // warning: effect state block is ignored
BlendState opaque { BlendEnable[0] = FALSE; };          // warning: effect object is ignored
technique10 Draw { pass First {} }                      // warning: effect technique is ignored
