// Only type-checked. Each line after @ts-expect-error must be refused.
import { Brume } from 'brume';
import { BrumeNodePass, BrumePass, BrumeVolume } from 'brume/three';
import { PerspectiveCamera, Scene } from 'three';
import type { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import type { RenderPipeline } from 'three/webgpu';

declare const composer: EffectComposer;
declare const pipeline: RenderPipeline;
const [scene, camera] = [new Scene(), new PerspectiveCamera()];

composer.addPass(await BrumePass.create(scene, camera, { fog: 'ground-mist', beams: true }));
pipeline.outputNode = (await BrumeNodePass.create(scene, camera, { aerial: true })).output;
scene.add(new BrumeVolume({ shape: 'sphere', noise: 0.8 }));
await Brume.create({ fog: { preset: 'mist', color: '#808080', noise: { wind: [1, 0, 0] } } });

// @ts-expect-error
await Brume.create({ fog: 'myst' });
// @ts-expect-error
await Brume.create({ fog: { densty: 1 } });
// @ts-expect-error
await Brume.create({ objects: [] });
