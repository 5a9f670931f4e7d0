// RUN: refract -T lib_6_3 -target dxil -fsyntax-only
struct Names {
    static string first;  // error: a string can be declared only at global scope
    static string second; // error: a string can be declared only at global scope
};
string Names::first = Names::second;
string Names::second = Names::first;
GlobalRootSignature signature = {Names::first}; // error: expected a string
