/* Debug information: the sources, the arguments, and the line and column of each instruction. */
#include "target/dxil/emit/nodes.h"

#define DEBUG_NODE(emitter, kind, ...) \
    llvm_debug_node(&(emitter)->llvm, kind, (LlvmField[]){__VA_ARGS__}, COUNT_OF(((LlvmField[]){__VA_ARGS__})))

static const char producer[] = "Refract";

typedef struct Describer {
    DxEmitter *emitter;
    Map files; /* By the interned path. */

    /* Of one function. A place has no file but its scope's, so the code from each other file is in a block. */
    LlvmNode *function, *function_file;
    Map blocks; /* By the file's node. */
} Describer;

static LlvmField number(uint32_t value) {
    return (LlvmField){.number = value};
}

static LlvmField node(LlvmNode *value) {
    return (LlvmField){.node = value};
}

static uintptr_t key_of_path(DxEmitter *emitter, const char *path) {
    return (uintptr_t)name_from(&emitter->context->names, path);
}

static LlvmNode *describe_file(Describer *describer, const char *path) {
    DxEmitter *emitter = describer->emitter;
    uintptr_t key = key_of_path(emitter, path);
    LlvmNode *file = map_get(&describer->files, key);
    if (!file) {
        file = DEBUG_NODE(emitter, LLVM_NODE_FILE, number(false), node(string_node(emitter, path)), node(NULL));
        map_put(emitter->arena, &describer->files, key, file);
    }
    return file;
}

static LlvmNode *scope_in(Describer *describer, const char *path) {
    LlvmNode *file = describe_file(describer, path);
    LlvmNode *scope =
        file == describer->function_file ? describer->function : map_get(&describer->blocks, (uintptr_t)file);
    if (!scope) {
        scope = DEBUG_NODE(describer->emitter, LLVM_NODE_BLOCK, number(true), node(describer->function), node(file),
                           number(1), number(1));
        map_put(describer->emitter->arena, &describer->blocks, (uintptr_t)file, scope);
    }
    return scope;
}

/* LLVM has 16 bits for a column, and 0 for none. */
static void place_instructions(Describer *describer, LlvmGlobal *function) {
    LlvmPlace *places = NEW_ARRAY(describer->emitter->arena, LlvmPlace, function->body.count), place = {0};
    Location last_location = NO_LOCATION;
    const char *last_path = NULL;
    ARRAY_EACH (i, function->body) {
        Location location = function->body.items[i]->location;
        if (location == NO_LOCATION || function->body.items[i]->op == LLVM_PHI)
            continue;
        if (location != last_location) {
            Position position = sources_position(&describer->emitter->context->sources, location);
            place = (LlvmPlace){position.line, position.column > UINT16_MAX ? 0 : position.column,
                                position.path == last_path ? place.scope : scope_in(describer, position.path)};
            last_location = location;
            last_path = position.path;
        }
        places[i] = place;
    }
    function->places = places;
}

static LlvmNode *describe_function(Describer *describer, const DxilFunction *description, const char *main_path) {
    enum { HAS_PROTOTYPE = 1 << 8 };
    DxEmitter *emitter = describer->emitter;
    const IrFunction *source = description->source;
    LlvmGlobal *function = emitter->functions[source->id];
    Position position = source->location ? sources_position(&emitter->context->sources, source->location)
                                         : (Position){.path = main_path, .line = 1};
    LlvmField file = node(describe_file(describer, position.path)), none = node(NULL), line = number(position.line);
    LlvmNode *type = DEBUG_NODE(emitter, LLVM_NODE_FUNCTION_TYPE, number(false), number(0),
                                node(llvm_list_node(&emitter->llvm, LLVM_LIST(LlvmNode, NULL))));
    const Name *name = description->entry_point ? description->entry_point->source->name : source->name;
    describer->function = DEBUG_NODE(
        emitter, LLVM_NODE_FUNCTION, number(false), file, node(string_node(emitter, name->text)),
        /* symbol */ emitter->is_library ? node(string_node(emitter, function->name)) : none, file, line, node(type),
        /* is local */ number(false), /* is defined */ number(true), line, /* class */ none,
        /* virtuality */ number(0), number(0), number(HAS_PROTOTYPE), /* is optimized */ number(false),
        node(llvm_constant_node(&emitter->llvm, function->value)), none, none, none);
    describer->function_file = file.node;
    describer->blocks = (Map){0};
    place_instructions(describer, function);
    return describer->function;
}

static LlvmNode *strings_node(DxEmitter *emitter, const char *const *strings, uint32_t count) {
    LlvmNode **nodes = NEW_ARRAY(emitter->arena, LlvmNode *, count);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = string_node(emitter, strings[i]);
    return llvm_list_node(&emitter->llvm, nodes, count);
}

/* Returns the path of the main file, which comes first. */
static const char *emit_sources(DxEmitter *emitter) {
    const Options *options = emitter->summary->options;
    const char *main_path = NULL;
    Map seen = {0};
    ARRAY_EACH (i, emitter->context->sources.files) {
        const SourceFile *file = emitter->context->sources.files.items[i];
        uintptr_t key = key_of_path(emitter, file->path);
        if (!is_real_file(file) || map_get(&seen, key))
            continue;
        map_put(emitter->arena, &seen, key, emitter);
        main_path = main_path ? main_path : file->path;
        name_node(emitter, "dx.source.contents", strings_node(emitter, (const char *[]){file->path, file->text}, 2));
    }
    name_node(emitter, "dx.source.defines", strings_node(emitter, options->defines.items, options->defines.count));
    name_node(emitter, "dx.source.mainFileName", strings_node(emitter, &main_path, 1));
    name_node(emitter, "dx.source.args",
              strings_node(emitter, options->dxil.arguments.items, options->dxil.arguments.count));
    return main_path;
}

static void add_module_flag(DxEmitter *emitter, const char *name, uint32_t value) {
    enum { WARNS_OF_CONFLICT = 2 };
    name_node(emitter, "llvm.module.flags",
              llvm_list_node(&emitter->llvm, LLVM_LIST(LlvmNode, word(emitter, WARNS_OF_CONFLICT),
                                                       string_node(emitter, name), word(emitter, value))));
}

void dx_emit_debug_information(DxEmitter *emitter) {
    enum { LANGUAGE_CPP = 4, FULL_DEBUG = 1 };
    Describer describer = {.emitter = emitter};
    const char *main_path = emit_sources(emitter);
    Nodes functions = {0};
    ARRAY_EACH (i, emitter->summary->functions)
        push(emitter, &functions, describe_function(&describer, &emitter->summary->functions.items[i], main_path));
    LlvmField none = node(NULL);
    name_node(emitter, "llvm.dbg.cu",
              DEBUG_NODE(emitter, LLVM_NODE_UNIT, number(true), number(LANGUAGE_CPP),
                         node(describe_file(&describer, main_path)), node(string_node(emitter, producer)),
                         /* is optimized */ number(false), /* flags */ none,
                         /* runtime */ number(0), /* split file */ none, number(FULL_DEBUG),
                         /* enumerations */ node(llvm_list_node(&emitter->llvm, NULL, 0)), /* types */ none,
                         node(list(emitter, functions)), /* globals */ none, /* imports */ none, /* id */ number(0)));
    add_module_flag(emitter, "Dwarf Version", 4);
    add_module_flag(emitter, "Debug Info Version", 3);
    name_node(emitter, "llvm.ident", strings_node(emitter, (const char *[]){producer}, 1));
}
