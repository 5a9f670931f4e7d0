/* Variables of every storage, and the buffers that hold uniform ones. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/direct3d.h"
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/slang.h"
#include "front/hlsl/sema/vulkan.h"

static Storage choose_storage(const Checker *checker, const Symbol *variable) {
    bool is_static = variable->modifiers & MODIFIER(STATIC) || checker->at.scope->kind == SCOPE_ARGUMENTS;
    if (checker->at.scope->kind == SCOPE_FUNCTION &&
        !(is_slang(checker) && variable->modifiers & MODIFIER(GROUPSHARED)))
        return is_static ? STORAGE_STATIC_LOCAL : STORAGE_LOCAL;
    if (variable->modifiers & MODIFIER(GROUPSHARED))
        return STORAGE_GROUP_SHARED;
    if (target_reads_vulkan_attributes(checker->options->target) &&
        (find_attribute(variable->attributes, ATTRIBUTE_CONSTANT_ID) ||
         find_attribute(variable->attributes, ATTRIBUTE_SPECIALIZATION)))
        return STORAGE_SPECIALIZATION;
    bool is_slang_constant = is_slang(checker) && variable->modifiers & MODIFIER(CONST) &&
                             variable->declaration->value && !checker->at.buffer;
    if (is_static || is_slang_constant || variable->type->kind == TYPE_STRING)
        return STORAGE_STATIC;
    bool is_pushed = target_reads_vulkan_attributes(checker->options->target) &&
                     find_attribute(variable->attributes, ATTRIBUTE_PUSH_CONSTANT);
    return is_pushed && !type_is_buffer_view(variable->type) ? STORAGE_PUSH_CONSTANT : STORAGE_UNIFORM;
}

static void check_modifiers(Checker *checker, const Symbol *variable) {
    Modifiers refused = MODIFIER(IN) | MODIFIER(OUT) | MODIFIER(INLINE) | MODIFIER(EXPORT);
    if (checker->at.scope->kind == SCOPE_FUNCTION)
        refused |= MODIFIER(GROUPSHARED) | MODIFIER(UNIFORM) | MODIFIER(EXTERN) | MODIFIER(SHARED);
    else if (variable->modifiers & MODIFIER(STATIC))
        refused |= MODIFIER(UNIFORM) | MODIFIER(EXTERN);
    if (is_slang(checker))
        refused &= ~(MODIFIER(GROUPSHARED) | MODIFIER(EXPORT) | MODIFIER(EXTERN) | MODIFIER(INLINE));
    for (Keyword keyword = KEYWORD_FIRST_CONTEXTUAL; variable->modifiers & refused && --keyword;) {
        if ((variable->modifiers & refused) >> keyword & 1) {
            report_error(checker->context, variable->location, "this variable cannot be '%s'",
                         keyword_spelling(keyword));
            return;
        }
    }
}

/* What a variable's place or attributes rule out, or NULL. */
static const char *placement_fault(Checker *checker, const Symbol *variable) {
    bool is_local = checker->at.scope->kind == SCOPE_FUNCTION;
    if (variable->declaration->annotations->packed_offset != IR_UNSTATED && !checker->at.buffer)
        return "only a member of a cbuffer or a tbuffer can have a packoffset";
    if (is_local && variable->type->kind == TYPE_STRING && !is_slang(checker))
        return "a string can be declared only at global scope";
    if (variable->storage == STORAGE_SPECIALIZATION && variable->modifiers & MODIFIER(STATIC))
        return "a specialization constant cannot be static";
    return NULL;
}

static void check_push_constant(Checker *checker, const Symbol *variable) {
    const Attribute *mark = find_attribute(variable->attributes, ATTRIBUTE_PUSH_CONSTANT);
    if (!mark || !target_reads_vulkan_attributes(checker->options->target))
        return;
    if (find_attribute(variable->attributes, ATTRIBUTE_BINDING))
        report_error(checker->context, mark->location, "a push constant cannot have a binding");
    else if (checker->push_constant_count++ && !checker->slang) /* In Slang, each entry point may have its own. */
        report_error(checker->context, mark->location, "there can be only one push constant");
}

static void check_register(Checker *checker, const Declaration *declaration, char wanted) {
    char stated = declaration->annotations->register_class;
    /* Vulkan has one kind of binding, and DXC lets some mismatches through for it. */
    bool is_tolerated = (target_binds_descriptors(checker->options->target) && stated && strchr("btusc", stated)) ||
                        (wanted == 's' && stated == 't');
    if (stated && stated_register(declaration->annotations, wanted) == IR_UNSTATED && !is_tolerated)
        report_error(checker->context, declaration->annotations->register_location, "'%s' needs a '%c' register",
                     declaration->name->text, wanted);
}

static Symbol *loose_uniforms(Checker *checker, Location location) {
    if (!checker->loose_uniforms) {
        checker->loose_uniforms =
            new_symbol(checker, SYMBOL_BUFFER, name_from(&checker->context->names, "$Globals"), location);
        SymbolList *globals = &checker->program->globals;
        ARRAY_PUSH(checker->arena, *globals, checker->loose_uniforms);
        /* slangc binds it before everything else, and DXC where its first member stands. */
        if (checker->options->language == LANGUAGE_SLANG) {
            memmove(globals->items + 1, globals->items, (globals->count - 1) * sizeof(Symbol *));
            globals->items[0] = checker->loose_uniforms;
        }
    }
    return checker->loose_uniforms;
}

bool require_bindable(Context *context, const Type *type, Location location) {
    type = type_without_arrays(type);
    if (type_is_object(type, BUILTIN_RESOURCE))
        return true;
    if (type->kind == TYPE_OBJECT)
        report_error(context, location, "'%s' cannot be bound from outside the shader",
                     type_name(&context->arena, type));
    for (uint32_t i = 0; type->holds_object && i < type->fields.count; i++)
        if (!require_bindable(context, type->fields.items[i]->type, location))
            return false;
    return type->kind != TYPE_OBJECT;
}

static void place_uniform(Checker *checker, Symbol *variable) {
    const Type *element = type_without_arrays(variable->type);
    if (type_is_object(element, BUILTIN_RESOURCE))
        check_register(checker, variable->declaration, resource_register_class(element->object->resource));
    require_bindable(checker->context, variable->type, variable->location);
    variable->is_in_block = checker->at.buffer != NULL;
    if (element->kind != TYPE_OBJECT)
        require_external_type(checker, variable->type, variable->location, "a uniform");
    if (type_is_only_objects(variable->type))
        return;
    Symbol *buffer = checker->at.buffer ? checker->at.buffer : loose_uniforms(checker, variable->location);
    variable->buffer = buffer;
    variable->index = buffer->members.count;
    ARRAY_PUSH(checker->arena, buffer->members, variable);
}

static void check_storage(Checker *checker, Symbol *variable) {
    const Type *type = variable->type;
    const Attribute *id = find_attribute(variable->attributes, ATTRIBUTE_CONSTANT_ID);
    Number value = 0;
    if (type->kind == TYPE_ERROR)
        return;
    if (type->kind == TYPE_AUTO)
        variable->type =
            FAIL(checker, variable->location, "'%s' needs an initializer to have its type from", variable->name->text)
                ->type;
    else if (type->kind == TYPE_ARRAY && !type->count && (variable->storage != STORAGE_UNIFORM || type->holds_data))
        variable->type =
            FAIL(checker, variable->location, "the array '%s' needs a size or an initializer", variable->name->text)
                ->type;
    else if (type->lacks_size && (variable->storage == STORAGE_UNIFORM || variable->storage == STORAGE_PUSH_CONSTANT))
        report_error(checker->context, variable->location, "a buffer cannot hold '%s', which has no size",
                     name_of(checker, type));
    else if (variable->storage == STORAGE_UNIFORM)
        place_uniform(checker, variable);
    else if (variable->storage == STORAGE_PUSH_CONSTANT &&
             ((type->kind != TYPE_STRUCT && !is_slang(checker)) || type->holds_object))
        report_error(checker->context, find_attribute(variable->attributes, ATTRIBUTE_PUSH_CONSTANT)->location,
                     "a push constant must be a struct without resources");
    else if (variable->storage == STORAGE_GROUP_SHARED && type->holds_object)
        report_error(checker->context, variable->location, "groupshared memory cannot hold '%s'",
                     name_of(checker, type));
    else if (variable->storage == STORAGE_LOCAL && variable->declaration->modifiers & MODIFIER(CONST) &&
             !variable->initializer && type->leaf_count)
        report_error(checker->context, variable->location, "the constant '%s' needs an initializer",
                     variable->name->text);
    else if (variable->storage != STORAGE_SPECIALIZATION)
        return;
    else if (type->kind == TYPE_SCALAR &&
             (variable->initializer ? evaluate_constant(checker, variable->initializer, &value) : is_slang(checker)))
        variable->initializer = new_literal(checker, type, value, variable->location);
    else
        report_error(checker->context,
                     type->kind == TYPE_SCALAR || is_slang(checker) || !id ? variable->location : id->location,
                     "a specialization constant must be a scalar with a constant default");
}

static void initialize(Checker *checker, Symbol *variable, const Syntax *syntax) {
    Symbol *outer_user = checker->at.user;
    if (checker->at.scope->kind != SCOPE_FUNCTION)
        checker->at.user = variable;
    Expression *initializer = check_initializer(checker, &variable->type, syntax);
    checker->at.user = outer_user;
    /* Folding these now keeps a long chain of constants, each made from the last, from being walked at every use. */
    Number value;
    bool is_scalar_constant =
        variable->modifiers & MODIFIER(CONST) && variable->type->leaf_count == 1 && type_is_arithmetic(variable->type);
    if (is_scalar_constant && !component_is_float(variable->type->component) &&
        evaluate_constant(checker, initializer, &value))
        initializer = new_literal(checker, variable->type, value, initializer->location);
    /* The application's value takes the place of a uniform's initializer, and no one thread owns shared memory. */
    if (variable->storage != STORAGE_UNIFORM && variable->storage != STORAGE_GROUP_SHARED &&
        variable->storage != STORAGE_PUSH_CONSTANT)
        variable->initializer = initializer;
}

/* Members that are defined outside their struct can name each other in a circle, and then have no known value. */
static void break_circle(Symbol *member) {
    bool was_assigned = member->is_assigned;
    member->is_assigned = true;
    const Expression *source = known_value(member->initializer);
    member->is_assigned = was_assigned || (source->kind == EXPRESSION_VARIABLE && source->symbol == member);
}

/* `const int S::limit = 4;` */
static Symbol *define_static_member(Checker *checker, const Declaration *declaration) {
    Symbol *member = resolve_name(checker, declaration->path, "identifier");
    if (!member)
        return NULL;
    if (member->kind != SYMBOL_VARIABLE || member->storage != STORAGE_STATIC ||
        (member->initializer && declaration->value)) {
        report_redefinition(checker, declaration->location, member);
    } else if (declaration->value) {
        Environment outer = checker->at;
        checker->at.scope = member->owner;
        initialize(checker, member, declaration->value);
        break_circle(member);
        checker->at = outer;
    }
    return NULL;
}

Symbol *check_variable(Checker *checker, const Declaration *declaration) {
    if (declaration->bit_width) {
        report_error(checker->context, declaration->location, "only a struct's field can be a bit-field");
        return NULL;
    }
    if (declaration->path)
        return define_static_member(checker, declaration);
    bool is_local = checker->at.scope->kind == SCOPE_FUNCTION;
    if (!is_local && check_subobject(checker, declaration))
        return NULL;
    QualifiedType qualified = resolve_type(checker, declaration->type);
    Symbol *variable = symbol_for(checker, SYMBOL_VARIABLE, declaration);
    variable->type =
        require_complete(checker, qualified.type, declaration->location) ? qualified.type : error_type(checker);
    variable->modifiers = qualified.modifiers;
    variable->attributes = check_attributes(checker, declaration->attributes, is_local ? ON_LOCAL : ON_GLOBAL, NULL);
    variable->storage = (uint8_t)choose_storage(checker, variable);
    variable->is_assigned |= find_attribute(variable->attributes, ATTRIBUTE_GROUP_SIZE) != NULL;
    check_inline_variable(checker, variable);
    check_modifiers(checker, variable);
    check_push_constant(checker, variable);
    const char *fault = placement_fault(checker, variable);
    if (fault)
        report_error(checker->context, declaration->location, "%s", fault);
    /* In Slang, a local's initializer still sees what the name meant before. */
    bool is_declared_late = is_local && is_slang(checker);
    if (!is_declared_late)
        declare_symbol(checker, variable);
    if (declaration->value && !is_new_ray_query(checker, variable->type, declaration->value)) {
        Symbol *outer = checker->at.initialized;
        checker->at.initialized = variable;
        initialize(checker, variable, declaration->value);
        checker->at.initialized = outer;
        if (type_is_object(variable->type, BUILTIN_RAY_QUERY))
            share_ray_query(checker, variable);
    } else if (is_slang(checker) && variable->storage <= STORAGE_STATIC_LOCAL) {
        Symbol *outer_user = checker->at.user;
        checker->at.user = is_local ? outer_user : variable;
        variable->initializer = implicit_initializer(checker, variable->type, variable->location);
        checker->at.user = outer_user;
    }
    if (is_declared_late)
        declare_symbol(checker, variable);
    check_storage(checker, variable);
    vet_symbol(checker, variable);
    if (is_local)
        return variable;
    ARRAY_PUSH(checker->arena, checker->program->globals, variable);
    if (declaration->value_size)
        recycle_value(checker, declaration, checker->at.scope);
    return variable;
}

void check_buffer(Checker *checker, const Declaration *declaration) {
    if (checker->at.scope->kind != SCOPE_NAMESPACE) {
        report_error(checker->context, declaration->location, "a buffer block cannot be declared here");
        return;
    }
    Symbol *outer = checker->at.buffer, *buffer = symbol_for(checker, SYMBOL_BUFFER, declaration);
    buffer->owner = checker->at.scope;
    buffer->attributes = check_attributes(checker, declaration->attributes, ON_GLOBAL, NULL);
    check_register(checker, declaration, declaration->kind == DECLARATION_CBUFFER ? 'b' : 't');
    ARRAY_PUSH(checker->arena, checker->program->globals, buffer);
    checker->at.buffer = buffer;
    LIST_EACH (const Declaration, member, declaration->members)
        check_declaration(checker, member);
    checker->at.buffer = outer;
    vet_symbol(checker, buffer);
}
