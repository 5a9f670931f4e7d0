#include "target/dxil/emit/emit.h"

#include "target/dxil/emit/emitter.h"
#include "target/dxil/llvm/print.h"

static const char *describe_call(const LlvmValue *call) {
    static const char *const identifiers[DX_OP_COUNT] = {
        NULL,
#define DX(identifier, ...) #identifier,
#include "target/dxil/emit/operations.def"
#undef DX
    };
    return identifiers[call->code];
}

static void start_module(DxEmitter *emitter) {
    LlvmModule *llvm = &emitter->llvm;
    *llvm = (LlvmModule){
        .arena = emitter->arena,
        .describe_call = describe_call,
        .triple = "dxil-ms-dx",
        .data_layout = emitter->summary->options->has_16_bit_types
                           ? "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
                           : "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64",
        .attribute_names =
            {[LLVM_DENORMALS] = "fp32-denorm-mode", [LLVM_HELPER_LANES] = "waveops-include-helper-lanes"},
        .attachment_names = {[LLVM_PRECISE] = "dx.precise",
                             [LLVM_NON_UNIFORM] = "dx.nonuniform",
                             [LLVM_BRANCH_HINT] = "dx.controlflow.hints",
                             [LLVM_LOOP_HINT] = "llvm.loop"}};
    for (ScalarKind scalar = 0; scalar < SCALAR_COUNT; scalar++) {
        uint32_t bits = scalar == SCALAR_BOOL ? 1 : scalar_is_minimum_precision(scalar) ? 16 : scalar_bits(scalar);
        emitter->scalar_types[scalar] =
            llvm_type(llvm, scalar_is_float(scalar) ? LLVM_FLOAT : LLVM_INTEGER, bits, NULL);
    }
    emitter->nothing = llvm_type(llvm, LLVM_VOID, 0, NULL);
    emitter->i1 = emitter->scalar_types[SCALAR_BOOL];
    emitter->i8 = emitter->scalar_types[SCALAR_U8];
    emitter->i32 = emitter->scalar_types[SCALAR_U32];
    emitter->i64 = emitter->scalar_types[SCALAR_U64];
    emitter->f32 = emitter->scalar_types[SCALAR_F32];
    emitter->handle =
        llvm_struct(llvm, "dx.types.Handle", LLVM_LIST(LlvmType, llvm_type(llvm, LLVM_POINTER, 0, emitter->i8)));
}

/* One module is written up to three times, each time with more that only tools read. */
static void write_programs(DxEmitter *emitter, DxilPrograms *programs, Text *listing) {
    const DxilOptions *options = &emitter->summary->options->dxil;
    LlvmModule *llvm = &emitter->llvm;
    if (options->keeps_reflection_in_program)
        dx_annotate_buffers(emitter);
    dx_emit_metadata(emitter);
    llvm_write(llvm, true, &programs->code);
    if (listing) {
        dxil_print_summary(emitter->summary, listing);
        llvm_print(llvm, listing);
    }
    if (options->strips_reflection && !options->reflection_path && !options->has_debug_information)
        return;
    if (!options->keeps_reflection_in_program) {
        llvm->named_nodes.count = 0;
        dx_annotate_buffers(emitter);
        dx_emit_metadata(emitter);
    }
    dx_emit_statistics(emitter);
    llvm_write(llvm, false, &programs->reflection);
    if (options->has_debug_information) {
        dx_emit_debug_information(emitter);
        llvm_write(llvm, true, &programs->debug);
    }
}

bool dxil_emit(DxilSummary *summary, DxilPrograms *programs, Text *listing) {
    IrModule *module = summary->module;
    Arena *arena = module->arena;
    arena_return_spares(&module->context->scratch);
    DxEmitter emitter = {.summary = summary,
                         .module = module,
                         .context = module->context,
                         .arena = arena,
                         .model = summary->options->shader_model - SHADER_MODEL(6, 0),
                         .is_library = summary->options->is_library,
                         .layouts.module = module,
                         .scalars = NEW_ARRAY(arena, LlvmValue **, module->value_count),
                         .functions = NEW_ARRAY(arena, LlvmGlobal *, module->function_count)};
    start_module(&emitter);
    dx_emit_functions(&emitter);
    if (module->context->error_count)
        return false;
    summary->shader_flags = dx_resource_flags(&emitter);
    ARRAY_EACH (i, summary->functions)
        summary->shader_flags |= summary->functions.items[i].shader_flags & ~(FLAG(DERIVATIVES) | FLAG(GROUP));
    write_programs(&emitter, programs, listing);
    return !module->context->error_count;
}
