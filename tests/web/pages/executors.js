import { Brume } from 'brume';
import * as devices from './devices.js';
import { codesApart, costlyCalls } from './measures.js';
import { HEIGHT, shotNamed, WIDTH } from './shots.js';

const apis = {};

async function onCpu(air, { frame, color, depth }) {
  const data = color.data.slice();
  air.begin(frame);
  air.apply({ data }, depth);
  return data;
}

export async function againstCpu(apiName, shotName) {
  apis[apiName] ??= await devices[apiName]();
  const api = apis[apiName];
  const shot = shotNamed(shotName);
  const air = await Brume.create(shot.options);
  const expected = await onCpu(air, shot);

  const gpu = api.attach(air);
  const { frame, color, depth } = devices.uploaded(shot, api, shot.frame);
  const result = { texture: api.texture(new Float32Array(expected.length), WIDTH, HEIGHT), rows: 'top-down' };
  const draw = () => {
    air.begin(frame);
    gpu.apply(color, depth, result);
  };
  draw();
  const found = await api.read(result.texture, WIDTH, HEIGHT);
  const calls = costlyCalls(draw);
  const again = await api.read(result.texture, WIDTH, HEIGHT);
  gpu.dispose();
  return {
    codes: codesApart(found, expected),
    air: codesApart(shot.color.data, expected),
    repeat: codesApart(found, again),
    calls,
  };
}
