/* A module in the style of LLVM's assembly, for people to read. Alignments and attributes are left out. */
#ifndef TARGET_DXIL_LLVM_PRINT_H
#define TARGET_DXIL_LLVM_PRINT_H

#include "target/dxil/llvm/module.h"

/* Call it after llvm_write, whose numbers it uses. */
void llvm_print(const LlvmModule *module, Text *text);

/* In quotes, with LLVM's escapes for what is not plain ASCII. */
void llvm_print_quoted(Text *text, const char *string);

#endif
