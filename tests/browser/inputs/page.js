// Draws one scene with WebGPU and with WebGL 2, and gives each picture's bytes from the top row down.

async function errorsIn(module) {
    const {messages} = await module.getCompilationInfo();
    return messages.filter(each => each.type == "error").map(each => `${each.lineNum}: ${each.message}`).join("\n");
}

async function drawWithWebGpu(device, {size, wgsl, vertices, constants, texels}) {
    const buffer = (usage, words) => {
        const made = device.createBuffer({size: 4 * words.length, usage: usage | GPUBufferUsage.COPY_DST});
        device.queue.writeBuffer(made, 0, words);
        return made;
    };
    const texture = (format, width, usage) => device.createTexture({format, size: [width, width], usage});
    device.pushErrorScope("validation");
    const attributes = [
        {shaderLocation: 0, format: "float32x4", offset: 0},
        {shaderLocation: 1, format: "float32x2", offset: 16},
    ];
    const pipeline = device.createRenderPipeline({
        layout: "auto",
        vertex: {module: device.createShaderModule({code: wgsl[0]}), buffers: [{arrayStride: 24, attributes}]},
        fragment: {module: device.createShaderModule({code: wgsl[1]}), targets: [{format: "rgba8unorm"}]},
        depthStencil: {format: "depth32float", depthWriteEnabled: true, depthCompare: "less-equal"},
    });
    const pattern = texture("rgba8unorm", 2, GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST);
    device.queue.writeTexture({texture: pattern}, new Uint8Array(texels), {bytesPerRow: 8}, [2, 2]);
    const resources = [
        {buffer: buffer(GPUBufferUsage.UNIFORM, new Uint32Array(constants))},
        pattern.createView(),
        device.createSampler({minFilter: "linear", magFilter: "linear"}),
    ];
    const entries = resources.map((resource, binding) => ({binding, resource}));
    const target = texture("rgba8unorm", size, GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC);
    const depth = texture("depth32float", size, GPUTextureUsage.RENDER_ATTACHMENT);
    const pixels = buffer(GPUBufferUsage.MAP_READ, new Uint32Array(size * size));

    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
        colorAttachments: [{view: target.createView(), loadOp: "clear", storeOp: "store"}],
        depthStencilAttachment:
            {view: depth.createView(), depthClearValue: 1, depthLoadOp: "clear", depthStoreOp: "store"},
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({layout: pipeline.getBindGroupLayout(0), entries}));
    pass.setVertexBuffer(0, buffer(GPUBufferUsage.VERTEX, new Float32Array(vertices)));
    pass.draw(vertices.length / 6);
    pass.end();
    encoder.copyTextureToBuffer({texture: target}, {buffer: pixels, bytesPerRow: 4 * size}, [size, size]);
    device.queue.submit([encoder.finish()]);
    const error = await device.popErrorScope();
    if (error)
        throw new Error(error.message);
    await pixels.mapAsync(GPUMapMode.READ);
    return [...new Uint8Array(pixels.getMappedRange())];
}

function drawWithWebGl({size, glsl, vertices, constants, texels}) {
    const gl = new OffscreenCanvas(size, size).getContext("webgl2", {antialias: false});
    const program = gl.createProgram();
    [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((stage, i) => {
        const shader = gl.createShader(stage);
        gl.shaderSource(shader, glsl[i]);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
            throw new Error(gl.getShaderInfoLog(shader));
        gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
        throw new Error(gl.getProgramInfoLog(program));
    gl.useProgram(program);

    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
    [4, 2].forEach((width, location) => {
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, width, gl.FLOAT, false, 24, 16 * location);
    });
    // Neither the binding nor the unit is the default, so the names must be the ones that a host binds by.
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 1, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, new Uint32Array(constants), gl.STATIC_DRAW);
    gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, "Scene"), 1);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 2, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(texels));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.uniform1i(gl.getUniformLocation(program, "pattern_filter"), 1);

    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.drawArrays(gl.TRIANGLES, 0, vertices.length / 6);
    const pixels = new Uint8Array(4 * size * size);
    for (let row = 0; row < size; row++)
        gl.readPixels(0, size - 1 - row, size, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels, 4 * size * row);
    if (gl.getError())
        throw new Error("WebGL refused a call");
    return [...pixels];
}

export async function main(input) {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const errors = {};
    for (const [name, code] of Object.entries(input.modules))
        errors[name] = await errorsIn(device.createShaderModule({code}));
    return {errors, webgpu: await drawWithWebGpu(device, input), webgl: drawWithWebGl(input)};
}
