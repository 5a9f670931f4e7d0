// RUN: refract -target spirv -fsyntax-only
import inputs.built; // error: built.slang-module' is a binary module
