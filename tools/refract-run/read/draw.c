/* The key Bindings, and the count of vertices. */
#include "read/reader.h"

enum { MAX_ATTRIBUTE_OFFSET = 2047, MAX_CONTROL_POINTS = 32 };

/* The name is for devices that match attributes by their semantics. */
static VertexAttribute read_attribute(Reader *reader, Node node) {
    expect_keys(node, "Name Format Channels Offset");
    VertexAttribute attribute = {
        .place = node.place,
        .format = read_format(field(node, "Format")),
        .channels = read_number(field(node, "Channels"), 1, 4),
        .offset = read_number(field(node, "Offset"), 0, MAX_ATTRIBUTE_OFFSET),
    };
    uint32_t *stride = &reader->pipeline->draw.vertex_stride;
    uint32_t end = attribute.offset + attribute.format->size * attribute.channels;
    *stride = end > *stride ? end : *stride;
    return attribute;
}

static void read_vertices(Reader *reader, Node bindings, Node count) {
    Draw *draw = &reader->pipeline->draw;
    Node name = field(bindings, "VertexBuffer"), attributes = field(bindings, "VertexAttributes");
    if (!is_present(name)) {
        refuse_key(attributes, "a 'VertexBuffer'");
        draw->vertex_count = read_number(count, 0, UINT32_MAX);
        return;
    }
    draw->vertices = read_buffer_name(reader, name);
    READ_EACH(reader, attributes, draw->attributes, read_attribute);
    if (!draw->vertex_stride)
        refuse_at(name.place, "'VertexBuffer' needs 'VertexAttributes'");
    uint32_t available = draw->vertices->size / draw->vertex_stride;
    draw->vertex_count = read_number_or(count, 0, available, available);
}

static void read_topology(Pipeline *pipeline, Node bindings) {
    static const char *const topologies[] = {[TOPOLOGY_POINTS] = "PointList",
                                             [TOPOLOGY_LINES] = "LineList",
                                             [TOPOLOGY_TRIANGLES] = "TriangleList",
                                             [TOPOLOGY_PATCHES] = "PatchList"};
    Node topology = field(bindings, "Topology"), control_points = field(bindings, "PatchControlPoints");
    pipeline->draw.topology = READ_CHOICE_OR(topology, topologies, TOPOLOGY_TRIANGLES);
    bool has_patches = pipeline->draw.topology == TOPOLOGY_PATCHES;
    if (has_patches != (pipeline_shader(pipeline, SHADER_HULL) != NULL) ||
        has_patches != (pipeline_shader(pipeline, SHADER_DOMAIN) != NULL))
        refuse_at(topology.place, "a Hull shader, a Domain shader and the topology PatchList go together");
    if (has_patches)
        pipeline->draw.control_points = read_number(control_points, 1, MAX_CONTROL_POINTS);
    else
        refuse_key(control_points, "the topology PatchList");
}

void read_draw(Reader *reader) {
    Pipeline *pipeline = reader->pipeline;
    Node bindings = field(reader->root, "Bindings");
    Node vertex_count = field(field(reader->root, "DispatchParameters"), "VertexCount");
    if (pipeline->kind == PIPELINE_RASTER) {
        expect_keys(required(bindings), "RenderTarget VertexBuffer VertexAttributes Topology PatchControlPoints");
        read_vertices(reader, bindings, vertex_count);
        read_topology(pipeline, bindings);
    } else {
        refuse_key(vertex_count, "a Vertex shader");
        if (pipeline->kind != PIPELINE_MESH) {
            refuse_key(bindings, "a Vertex or Mesh shader");
            return;
        }
        expect_keys(required(bindings), "RenderTarget Topology");
        read_topology(pipeline, bindings);
    }
    Node target = field(bindings, "RenderTarget");
    pipeline->draw.target = read_buffer_name(reader, target);
    check_image(pipeline->draw.target, SHAPE_2D);
    if (pipeline->draw.target->extent.levels > 1)
        refuse_at(target.place, "a render target has only one mip level");
}
