// Reads a glTF from the files that the user gave, and from nowhere else.

import wasm from 'inline:three/addons/libs/draco/gltf/draco_decoder.wasm';
import js from 'inline:three/addons/libs/draco/gltf/draco_wasm_wrapper.js';
import { Box3, Group, type Light, LoadingManager, type Object3D, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { type Example, settingFor } from './scenes.js';

const draco = new DRACOLoader().setDecoderPath({ js, wasm });

async function parse(main: File, files: File[]): Promise<Object3D> {
  const urls = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  const missing = new Set<string>();
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const name = decodeURIComponent(url).replace(/.*[/\\]/, '');
    if (!urls.has(name)) missing.add(name);
    return urls.get(name) ?? 'data:,';
  });
  try {
    const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(draco);
    const { scene } = await loader.parseAsync(await main.arrayBuffer(), '');
    if (missing.size === 0) return scene;
  } catch (error) {
    // Draco's worker answers with a plain object.
    const { message = 'its Draco data is damaged' } = error as Error;
    if (/KTX2/.test(message)) throw new Error('it needs KTX2 textures. Export it with PNG, JPEG or WebP');
    if (missing.size === 0)
      throw new Error(
        error instanceof SyntaxError || error instanceof RangeError ? 'it is not a whole glTF file' : message,
      );
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
  throw new Error(`it also needs ${[...missing].join(', ')}. Give all its files together`);
}

export async function openModel(files: File[]): Promise<{ example: Example; model: Object3D }> {
  const main = files.find((file) => /\.(glb|gltf)$/i.test(file.name));
  if (!main) throw new Error('There is no .glb or .gltf among those files.');
  const content = await parse(main, files).catch((error: Error) => {
    throw new Error(`${main.name} cannot be opened: ${error.message}.`);
  });
  const box = new Box3().setFromObject(content);
  const size = box.getSize(new Vector3());
  const scale = 10 / Math.max(size.x, size.y, size.z);
  if (!Number.isFinite(scale)) throw new Error(`${main.name} has no mesh to show.`);
  content.traverse((object) => {
    object.castShadow = object.receiveShadow = true;
    if ((object as Light).isLight) object.visible = false;
  });
  const foot = box.getCenter(new Vector3()).setY(box.min.y).multiplyScalar(-scale);
  const position: [number, number, number] = [foot.x, foot.y + 0.01, foot.z];
  return {
    model: new Group().add(content),
    example: settingFor(
      { type: 'model', file: main.name, position, scale: [scale, scale, scale], light_scale: 0 },
      size.multiplyScalar(scale),
    ),
  };
}
