// A skinned mesh, lit by clustered point lights and a shadowed sun.
const PI = 3.14159265;
const CLUSTERS = vec3u(16, 9, 24);

struct Camera {
    view: mat4x4f,
    projection: mat4x4f,
    sun_transform: mat4x4f,
    position: vec3f,
    near: f32,
    sun_direction: vec3f,
    far: f32,
    sun_colour: vec3f,
    exposure: f32,
    viewport: vec2f,
}

struct Light {
    position: vec3f,
    range: f32,
    colour: vec3f,
    intensity: f32,
}

struct Surface {
    position: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    albedo: vec3f,
    roughness: f32,
    metalness: f32,
}

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage> lights: array<Light>;
@group(0) @binding(2) var<storage> cluster_ranges: array<vec2u>;
@group(0) @binding(3) var<storage> cluster_lights: array<u32>;
@group(0) @binding(4) var shadow_map: texture_depth_2d;
@group(0) @binding(5) var shadow_sampler: sampler_comparison;
@group(1) @binding(0) var<storage> skeleton: array<mat4x4f>;
@group(1) @binding(1) var albedo_map: texture_2d<f32>;
@group(1) @binding(2) var normal_map: texture_2d<f32>;
@group(1) @binding(3) var finish_map: texture_2d<f32>;
@group(1) @binding(4) var material_sampler: sampler;

@vertex
fn place(vertex: Vertex) -> Varyings {
    var skin = mat4x4f();
    for (var i = 0; i < 4; i++) {
        skin += skeleton[vertex.joints[i]] * vertex.weights[i];
    }
    let rotation = mat3x3f(skin[0].xyz, skin[1].xyz, skin[2].xyz);
    let world = skin * vec4f(vertex.position, 1);
    let tangent = vec4f(rotation * vertex.tangent.xyz, vertex.tangent.w);
    return Varyings(camera.projection * camera.view * world, world.xyz, rotation * vertex.normal, tangent, vertex.uv);
}

fn distribution(cosine: f32, roughness: f32) -> f32 {
    let alpha = pow(roughness, 4.0);
    let spread = cosine * cosine * (alpha - 1) + 1;
    return alpha / (PI * spread * spread);
}

fn visibility(eye_cosine: f32, light_cosine: f32, roughness: f32) -> f32 {
    let alpha = roughness * roughness;
    return 0.5 / max(mix(2 * eye_cosine * light_cosine, eye_cosine + light_cosine, alpha), 1e-5);
}

fn reflected(surface: Surface, to_light: vec3f) -> vec3f {
    let halfway = normalize(to_light + surface.to_eye);
    let light_cosine = saturate(dot(surface.normal, to_light));
    let eye_cosine = saturate(dot(surface.normal, surface.to_eye));
    let base = mix(vec3f(0.04), surface.albedo, surface.metalness);
    let fresnel = base + (1 - base) * pow(1 - saturate(dot(halfway, surface.to_eye)), 5.0);
    let gloss = distribution(saturate(dot(surface.normal, halfway)), surface.roughness) *
        visibility(eye_cosine, light_cosine, surface.roughness);
    return ((1 - fresnel) * (1 - surface.metalness) * surface.albedo / PI + fresnel * gloss) * light_cosine;
}

fn sunlight(position: vec3f) -> f32 {
    let projected = camera.sun_transform * vec4f(position, 1);
    let uv = projected.xy / projected.w * vec2f(0.5, -0.5) + 0.5;
    let texel = 1 / vec2f(textureDimensions(shadow_map));
    var lit = 0.0;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let at = uv + vec2f(f32(x), f32(y)) * texel;
            lit += textureSampleCompareLevel(shadow_map, shadow_sampler, at, projected.z / projected.w - 0.002);
        }
    }
    return lit / 9;
}

fn cluster_of(pixel: vec2f, position: vec3f) -> u32 {
    let depth = -(camera.view * vec4f(position, 1)).z;
    let slice = log(depth / camera.near) / log(camera.far / camera.near);
    let cell = min(vec3u(vec3f(pixel / camera.viewport, slice) * vec3f(CLUSTERS)), CLUSTERS - 1);
    return cell.x + CLUSTERS.x * (cell.y + CLUSTERS.y * cell.z);
}

@fragment
fn shade(varyings: Varyings) -> @location(0) vec4f {
    let albedo = textureSample(albedo_map, material_sampler, varyings.uv);
    let bump = textureSample(normal_map, material_sampler, varyings.uv).xyz * 2 - 1;
    let finish = textureSample(finish_map, material_sampler, varyings.uv);
    if albedo.a < 0.5 {
        discard;
    }
    let bitangent = cross(varyings.normal, varyings.tangent.xyz) * varyings.tangent.w;
    let normal = normalize(mat3x3f(varyings.tangent.xyz, bitangent, varyings.normal) * bump);
    let to_eye = normalize(camera.position - varyings.position);
    let surface = Surface(varyings.position, normal, to_eye, albedo.rgb, max(finish.g, 0.05), finish.b);

    var colour = reflected(surface, -camera.sun_direction) * camera.sun_colour * sunlight(surface.position);
    let range = cluster_ranges[cluster_of(varyings.clip.xy, surface.position)];
    for (var i = range.x; i < range.y; i++) {
        let light = lights[cluster_lights[i]];
        let offset = light.position - surface.position;
        let reach = length(offset);
        if reach > light.range {
            continue;
        }
        let window = saturate(1 - pow(reach / light.range, 4.0));
        colour += reflected(surface, offset / reach) * light.colour * light.intensity * window / (reach * reach + 1);
    }
    let exposed = colour * camera.exposure;
    return vec4f(pow(exposed / (exposed + 1), vec3f(1 / 2.2)), 1);
}
