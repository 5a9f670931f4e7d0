/* The DXIL target. */
#ifndef TARGET_DXIL_DXIL_H
#define TARGET_DXIL_DXIL_H

#include "ir/ir.h"
#include "shader/options.h"

/* Those that the options do not ask for stay empty. */
typedef struct DxilFiles {
    Text container;
    Text listing;
    Text reflection; /* The parts that Direct3D's reflection reads, without a container around them. */
    Text database;   /* A PDB. */
    const char *database_path;
} DxilFiles;

/* Takes a module as a front end leaves it, and runs every pass. Returns whether no error was reported. */
bool dxil_compile(IrModule *module, const Options *options, bool wants_listing, DxilFiles *files);

#endif
