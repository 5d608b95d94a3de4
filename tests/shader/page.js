// Runs trials of the shader library in WebGL 2, for test_webgl.c.

/**
 * @typedef {object} Trial
 * @property {number[]} constants
 * @property {number[]} points
 * @property {number[]} size The table's width, height and depth; empty if there is none.
 * @property {number[]} table Halves, as their bits.
 */

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string[]} texts The vertex shader and the fragment shader.
 */
function link(gl, texts) {
    const program = /** @type {WebGLProgram} */ (gl.createProgram());
    [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((kind, i) => {
        const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
        gl.shaderSource(shader, `#version 300 es\n${texts[i]}`);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
            throw new Error(`${gl.getShaderInfoLog(shader)}`);
        gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    return program;
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {number} unit
 * @param {number} target
 * @param {number} filter
 */
function bindTexture(gl, unit, target, filter) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, gl.createTexture());
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
        gl.texParameteri(target, name, filter);
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R])
        gl.texParameteri(target, name, gl.CLAMP_TO_EDGE);
}

/**
 * Returns every float that the trials draw, parted by spaces.
 * @param {string} vertices
 * @param {string} fragments
 * @param {Trial[]} trials
 */
function run(vertices, fragments, trials) {
    const gl = document.createElement("canvas").getContext("webgl2");
    if (!gl?.getExtension("EXT_color_buffer_float"))
        throw new Error("there is no WebGL 2 with float targets");
    const count = trials[0].points.length / 4;
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    const target = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, target);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, count, 2);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
    gl.viewport(0, 0, count, 2);
    const programs = ["", "#define SHADOWED\n"].map(line => link(gl, [vertices, line + fragments]));

    return trials.map(trial => {
        const program = programs[trial.size.length ? 1 : 0];
        gl.useProgram(program);
        gl.uniform4fv(gl.getUniformLocation(program, "brume_constants"), trial.constants);
        gl.uniform1i(gl.getUniformLocation(program, "table"), 1);
        bindTexture(gl, 0, gl.TEXTURE_2D, gl.NEAREST);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, count, 1, 0, gl.RGBA, gl.FLOAT,
                      new Float32Array(trial.points));
        if (trial.size.length) {
            const [width, height, depth] = trial.size;
            bindTexture(gl, 1, gl.TEXTURE_3D, gl.LINEAR);
            gl.texImage3D(gl.TEXTURE_3D, 0, gl.RGBA16F, width, height, depth, 0, gl.RGBA,
                          gl.HALF_FLOAT, new Uint16Array(trial.table));
        }
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        const drawn = new Float32Array(8 * count);
        gl.readPixels(0, 0, count, 2, gl.RGBA, gl.FLOAT, drawn);
        if (gl.getError())
            throw new Error(`drawing failed: ${gl.getProgramInfoLog(program)}`);
        return drawn.join(" ");
    }).join(" ");
}
