// RUN: refract -fsyntax-only
// The parser goes on after each mistake.
float first() {
    float a = 1 // error: expected ';' after '1'
    return a;
}
float second() {
    float b = (1 + ; // error: expected an expression before ';'
    float c = 1.5q;  // error: '1.5q' is not a valid number
    return 99999999999999999999; // error: this integer is too large for any type
}
Texture2D third : register(3); // error: expected a name before '3'
cbuffer Fourth { float d : packoffset(c0.q); } // error: packoffset takes a register
void fifth() { if (const int = 1) {} } // error: the variable of a condition needs a name
