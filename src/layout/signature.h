/* An entry point's inputs and outputs as the pipeline sees them: a flat list of values with semantics. */
#ifndef LAYOUT_SIGNATURE_H
#define LAYOUT_SIGNATURE_H

#include "ir/ir.h"
#include "shader/options.h"

/* The places where values enter or leave a stage. Each allows its own semantics. */
typedef enum SignaturePoint {
    POINT_VERTEX_IN,
    POINT_VERTEX_OUT,
    POINT_HULL_IN,
    POINT_HULL_VERTEX_IN,
    POINT_HULL_VERTEX_OUT,
    POINT_PATCH_IN,
    POINT_PATCH_OUT,
    POINT_DOMAIN_IN,
    POINT_DOMAIN_VERTEX_IN,
    POINT_DOMAIN_OUT,
    POINT_GEOMETRY_IN,
    POINT_GEOMETRY_VERTEX_IN,
    POINT_GEOMETRY_OUT,
    POINT_PIXEL_IN,
    POINT_PIXEL_OUT,
    POINT_COMPUTE_IN, /* Amplification shaders too. */
    POINT_MESH_IN,
    POINT_MESH_VERTEX_OUT,
    POINT_MESH_PRIMITIVE_OUT,
    POINT_NONE
} SignaturePoint;

typedef struct SignatureElement SignatureElement;

/* One member of a stage global that is not a struct. An array of structs gives an array for each member. */
struct SignatureElement {
    IrGlobal *global;
    SignaturePoint point;
    bool is_output;
    Location location;
    const IrType *type;    /* Without the dimension of the vertices. */
    uint32_t vertex_count; /* Of the vertices or primitives that each have one, or 0. */
    MatrixOrder order;

    Name *semantic; /* With its index, unless that is 0 and the source leaves it out. */
    uint32_t semantic_index;
    bool is_unnamed;    /* The source gives it no semantic. */
    SystemValue system; /* SYSTEM_NONE where the pipeline only passes it along. */
    IrVarying varying;  /* The interpolation is inherited; assign_locations fills in the location. */

    /* The earlier element that a patch function sees through this one, or NULL. */
    const SignatureElement *original;

    /* A target's own variable for it: see split_stage_globals. */
    IrGlobal *variable;
    uint32_t first_scalar;
};

/* The elements of each global are together, depth first, and the globals are in the entry point's order. */
typedef Array(SignatureElement) Signature;

/* Reports semantics that are missing, repeated or not allowed where they are. Payloads, hit attributes and mesh
 * indices have no elements. */
Signature flatten_signature(IrModule *module, const IrEntryPoint *entry_point);

/* Numbers the inputs, and the outputs, that are not system values, as DXC or slangc does for Vulkan. */
void assign_locations(Context *context, Signature signature, const Options *options);

/* How many elements a value of the type gives. */
uint32_t signature_element_count(const IrType *type);

/* Of a numeric type, or arrays of one. */
uint32_t signature_scalar_count(const IrType *type);
uint32_t signature_location_count(const IrType *type);

/* Whether a stage global of this role is an array with a member for each vertex or primitive. */
static inline bool role_is_arrayed(IrRole role) {
    return role == ROLE_VERTEX_INPUTS || role == ROLE_OUTPUT_PATCH || role == ROLE_MESH_VERTICES ||
           role == ROLE_MESH_PRIMITIVES;
}

static inline bool role_is_output(IrRole role) {
    return role == ROLE_OUTPUT || (role >= ROLE_PATCH_OUTPUT && role <= ROLE_MESH_INDICES);
}

static inline bool element_is_per_patch(const SignatureElement *element) {
    return element->point == POINT_PATCH_OUT || element->point == POINT_DOMAIN_IN;
}

#endif
