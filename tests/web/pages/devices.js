// Each API behind the same four calls, for tests that use no three.js renderer.

export function webgl() {
  const gl = document.createElement('canvas').getContext('webgl2');
  return {
    gl,
    attach: (air) => air.webgl(gl),
    texture(data, width, height, depth = 0) {
      const texture = gl.createTexture();
      const [target, isColor] = [
        depth ? gl.TEXTURE_3D : gl.TEXTURE_2D,
        data.length > width * height * (depth || 1),
      ];
      const [sized, layout] = isColor ? [gl.RGBA32F, gl.RGBA] : [gl.R32F, gl.RED];
      gl.bindTexture(target, texture);
      if (depth) gl.texImage3D(target, 0, sized, width, height, depth, 0, layout, gl.FLOAT, data);
      else gl.texImage2D(target, 0, sized, width, height, 0, layout, gl.FLOAT, data);
      return texture;
    },
    async read(texture, width, height) {
      const data = new Float32Array(4 * width * height);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, data);
      return data;
    },
  };
}

/** It has no optional feature, and the default limits. */
export async function webgpu() {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  return {
    device,
    attach: (air) => air.webgpu(device),
    texture(data, width, height, depth = 0) {
      const size = [width, height, depth || 1];
      const channels = data.length / (width * height * size[2]);
      const { COPY_SRC, COPY_DST, TEXTURE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
      const usage = COPY_SRC | COPY_DST | TEXTURE_BINDING | RENDER_ATTACHMENT;
      const texture = device.createTexture({
        size,
        dimension: depth ? '3d' : '2d',
        format: channels > 1 ? 'rgba32float' : 'r32float',
        usage,
      });
      device.queue.writeTexture(
        { texture },
        data,
        { bytesPerRow: 4 * channels * width, rowsPerImage: height },
        size,
      );
      return texture;
    },
    async read(texture, width, height) {
      const buffer = device.createBuffer({
        size: 16 * width * height,
        usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
      });
      const encoder = device.createCommandEncoder();
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: Math.max(16 * width, 256) }, [
        width,
        height,
      ]);
      device.queue.submit([encoder.finish()]);
      await buffer.mapAsync(GPUMapMode.READ);
      return new Float32Array(buffer.getMappedRange());
    },
  };
}

/** A copy of a shot, or of any part of one, in which all the pictures are textures. */
export function uploaded(part, api, size) {
  if (typeof part !== 'object' || ArrayBuffer.isView(part)) return part;
  if (Array.isArray(part)) return part.map((item) => uploaded(item, api, size));
  const { data, ...rest } = part;
  if (data)
    return {
      ...rest,
      texture: api.texture(data, part.width ?? size.width, part.height ?? size.height, part.depth),
    };
  return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, uploaded(value, api, size)]));
}
