/* The file: parameters, helpers and functions, in a namespace, so that the user's names can be those of the C library.
 */
#include "target/cuda/target.h"

static const char reserved_words[] =
    /* C++. */
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class compl "
    "concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype default delete "
    "do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable "
    "namespace new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast "
    "requires return short signed sizeof static static_assert static_cast struct switch template this thread_local throw "
    "true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq "
    /* What the output calls. */
    "acos acosf asin asinf atan atan2 atan2f atanf ceil ceilf clock64 cos cosf cosh coshf exp exp2 exp2f expf "
    "fabs fabsf floor floorf fma fmaf fmax fmaxf fmin fminf fmod fmodf isinf isnan log log2 log2f logf max "
    "memcpy min pow powf printf rint rintf rsqrt rsqrtf sin sinf sinh sinhf sqrt sqrtf tan tanf tanh tanhf trunc truncf "
    "atomicAdd atomicAnd atomicCAS atomicExch atomicMax atomicMin atomicOr atomicXor blockDim blockIdx threadIdx "
    "SLANG_globalParams callable_data main "
    /* Macros of the headers that nvcc includes. */
    "BIG_ENDIAN BUFSIZ BYTE_ORDER EOF HUGE_VAL INFINITY LITTLE_ENDIAN MAXFLOAT NAN NULL RAND_MAX alloca assert errno "
    "linux offsetof stderr stdin stdout unix va_arg va_copy va_end va_start "
    "NV_DISPATCH_TARGET NV_IF_ELSE_TARGET NV_IF_TARGET";

/* `uint3`, `half2x4`. */
static bool is_numeric_name(const char *word) {
    static const char *const stems[] = {"bool", "char", "short", "int", "longlong", "half", "float", "double"};
    word += *word == 'u';
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        const char *rest = after_prefix(word, stems[i]);
        if (rest && is_digit(*rest))
            return !rest[strspn(rest, "0123456789x")];
    }
    return false;
}

static bool is_reserved(const char *word) {
    static const char *const prefixes[] = {
        "optix", "emulated_", "OPTIX_", "cuda",  "CUDA",  "M_",    "FLT_",  "DBL_",       "INT_",   "UINT_",  "FP_",
        "LONG_", "SHRT_",     "USHRT_", "CHAR_", "tex1D", "tex2D", "tex3D", "texCubemap", "surf1D", "surf2D", "surf3D"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (*word == *prefixes[i] && after_prefix(word, prefixes[i]))
            return true;
    return is_numeric_name(word) || cuda_is_library_name(word);
}

static const char *declaration(Printer *printer, const IrValue *value, const IrType *type, const char *name) {
    bool is_reference = value->op == IR_PARAMETER && type->kind == IR_TYPE_POINTER;
    return format_string(printer->arena, "%s %s%s", printer_type(printer, type), is_reference ? "&" : "", name);
}

static unsigned placement(const IrValue *instruction) {
    return instruction->op == IR_SHUFFLE ? PLACE_REPEATS_OPERANDS : 0;
}

static const char *hint(Printer *printer, const IrValue *control) {
    if (control->op != IR_LOOP || !(control->flags & (IR_FLAG_UNROLL | IR_FLAG_KEEP_LOOP)))
        return NULL;
    uint32_t count = control->flags & IR_FLAG_KEEP_LOOP ? 1 : control->control->unroll_count;
    return count ? format_string(printer->arena, "#pragma unroll %u", count) : "#pragma unroll";
}

/* What takes no room in the host's layout has no member, where C++ would give it a byte. */
static const char *define_block(Printer *printer, const HostBlock *block, const char *wanted) {
    const IrType *type = block->layout->type;
    Text members = {.arena = printer->arena};
    for (uint32_t i = 0; i < type->count; i++) {
        const Layout *member = block->layout->members[i].layout;
        const char *field = printer_field_name(printer, type, i);
        if (member->size)
            text_format(&members, "    %s %s;\n", cuda_stored_type(printer, member), field);
    }
    const char *name = printer_type_name(printer, wanted);
    printer_define(printer, "struct %s {\n%s};", name, text_string(&members));
    return name;
}

static const char *kernel_parameters(Printer *printer, const HostBlock *block) {
    Cuda *cuda = printer->state;
    Text text = {.arena = printer->arena};
    ARRAY_EACH (i, block->parameters) {
        const char *type = cuda_stored_type(printer, block->layout->members[i].layout);
        cuda->parameter_names[i] = printer_local_name(printer, block->layout->type->fields[i].name->text);
        text_format(&text, "%s%s %s", i ? ", " : "", type, cuda->parameter_names[i]);
    }
    return text_string(&text);
}

/* An OptiX program's uniform parameters are its record in the shader binding table. */
static const char *program_parameters(Printer *printer, const FunctionFacts *facts) {
    Cuda *cuda = printer->state;
    const HostBlock *block = facts->parameters;
    const char *record = block->parameters.count ? define_block(printer, block, "ShaderRecord") : NULL;
    ARRAY_EACH (i, block->parameters)
        cuda->parameter_names[i] = format_string(printer->arena, "((%s *)optixGetSbtDataPointer())->%s", record,
                                                 printer_field_name(printer, block->layout->type, i));
    IrGlobalList received = facts->entry_point->stage_globals;
    if (facts->entry_point->stage != STAGE_CALLABLE || !received.count)
        return "";
    return format_string(printer->arena, "%s *callable_data", printer_type(printer, received.items[0]->field.type));
}

static const char *entry_heading(Printer *printer, const FunctionFacts *facts) {
    Cuda *cuda = printer->state;
    Stage stage = facts->entry_point->stage;
    cuda->parameter_names = NEW_ARRAY(printer->arena, const char *, facts->parameters->parameters.count);
    return format_string(
        printer->arena, "extern \"C\" %s void %s(%s)", stage == STAGE_CALLABLE ? "__device__" : "__global__",
        host_symbol(printer->arena, facts->entry_point),
        stage == STAGE_COMPUTE ? kernel_parameters(printer, facts->parameters) : program_parameters(printer, facts));
}

static const char *heading(Printer *printer, const IrFunction *function) {
    const FunctionFacts *facts = facts_of(printer->state, function);
    if (facts->entry_point)
        return entry_heading(printer, facts);
    bool is_operator = !function->location && after_prefix(function->name->text, "operator");
    const char *name = is_operator ? function->name->text : printer_function_name(printer, function);
    const char *result = printer_type(printer, function->result);
    return format_string(printer->arena, "%s__device__ %s %s(%s)",
                         function->is_exported || function->is_imported ? "extern \"C\" " : "static ", result, name,
                         printer_parameters(printer, function));
}

/* The host finds a kernel by its name, so that cannot change. */
static void claim_symbol(Printer *printer, const IrEntryPoint *entry_point) {
    const char *symbol = host_symbol(printer->arena, entry_point);
    if (entry_point->stage == STAGE_COMPUTE && strcmp(printer_unique_name(printer, symbol), symbol) != 0)
        report_error(printer->module->context, entry_point->function->location,
                     "a kernel cannot be called '%s', which is taken in CUDA", symbol);
}

Text cuda_print(Cuda *cuda) {
    static const Dialect dialect = {.name = "CUDA",
                                    .reserved_words = reserved_words,
                                    .type = cuda_type,
                                    .form = cuda_form,
                                    .heading = heading,
                                    .is_reserved = is_reserved,
                                    .declaration = declaration,
                                    .placement = placement,
                                    .hint = hint};
    IrModule *module = cuda->module;
    Printer printer;
    printer_start(&printer, &dialect, cuda, module, cuda->options);
    ARRAY_EACH (i, module->entry_points)
        claim_symbol(&printer, module->entry_points.items[i]);
    ARRAY_EACH (i, module->functions)
        if (!facts_of(cuda, module->functions.items[i])->entry_point)
            printer_function_name(&printer, module->functions.items[i]);
    if (cuda->uses_optix) /* Cooperative vectors would need the CUDA toolkit's headers as well. */
        printer_define(&printer, "#define OPTIX_INCLUDE_COOPERATIVE_VECTOR 0\n#include <optix_device.h>");
    printer_define(&printer, "namespace refract_shader {");
    if (cuda->abi->globals.parameters.count)
        printer_define(&printer, "extern \"C\" __constant__ %s SLANG_globalParams;",
                       define_block(&printer, &cuda->abi->globals, "GlobalParams"));
    ARRAY_EACH (i, cuda->helper_order)
        printer_function(&printer, cuda->helper_order.items[i]);
    ARRAY_EACH (i, module->functions)
        printer_function(&printer, module->functions.items[i]);
    printer_line(&printer, NO_LOCATION, "} // namespace refract_shader\nusing namespace refract_shader;");
    return printer_finish(&printer);
}
