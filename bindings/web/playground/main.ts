import type { Object3D } from 'three';
import { controlsFor } from './controls.js';
import { sceneFile } from './document.js';
import { openModel } from './model.js';
import { EXAMPLES, type Example } from './scenes.js';
import { View } from './view.js';

const find = <T extends HTMLElement>(selector: string) => document.querySelector(selector) as T;
const press = (button: Element, isOn: boolean) => button.setAttribute('aria-pressed', String(isOn));

function say(text: string): void {
  Object.assign(find('#message'), { textContent: text, hidden: !text });
}

function toggle(id: string, set: (isOn: boolean) => void): void {
  const button = find(id);
  button.onclick = () => {
    press(button, button.getAttribute('aria-pressed') !== 'true');
    set(button.getAttribute('aria-pressed') === 'true');
  };
}

/** Waits until the canvas has been drawn and shown. */
async function presented({ renderer }: View): Promise<void> {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  do await new Promise(requestAnimationFrame);
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED);
  gl.deleteSync(fence);
  await new Promise(requestAnimationFrame);
}

class Page {
  #name = '';
  /** Until then a message stays. Shaders compile in the frame after it is shown. */
  #framesToWait = 0;

  constructor(readonly view: View) {
    for (const [name, make] of Object.entries(EXAMPLES))
      find('nav').append(
        Object.assign(document.createElement('button'), {
          textContent: name,
          onclick: () => this.show(name, make()),
        }),
      );
    find<HTMLDetailsElement>('details').open = innerWidth > 760 && innerHeight > 500;
    find('#controls').oninput = () => view.update();
    find('#download').onclick = () => this.#download();
    view.air.onError = (error) => say(error.message);
    view.renderer.domElement.addEventListener('webglcontextlost', () =>
      say('The graphics context was lost. Waiting for the browser to restore it…'),
    );
    view.renderer.domElement.addEventListener('webglcontextrestored', () => this.#wait());
    toggle('#motion', (isOn) => {
      view.isMoving = isOn;
    });
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) find('#motion').click();
    this.#wireSplit();
    this.#wireFiles();
  }

  show(name: string, example: Example, model?: Object3D): void {
    this.#name = name;
    for (const button of document.querySelectorAll('nav button'))
      press(button, !model && button.textContent === name);
    find('#controls').replaceChildren(...controlsFor(example.document));
    this.view.show(example, model);
    this.#wait();
  }

  #wait(): void {
    say('Compiling shaders…');
    this.#framesToWait = 3;
  }

  run(): void {
    let last = performance.now();
    this.view.renderer.setAnimationLoop(() => {
      const now = performance.now();
      if (this.#framesToWait < 3) this.view.draw(now - last);
      last = now;
      if (this.#framesToWait > 0 && --this.#framesToWait === 0) say(this.view.air.error?.message ?? '');
    });
  }

  #wireSplit(): void {
    const divider = find('#divider');
    const place = (share: number) => {
      this.view.split = share;
      this.view.redraw();
      divider.hidden = share === 0;
      divider.style.left = `${100 * share}%`;
    };
    toggle('#split', (isOn) => place(isOn ? 0.5 : 0));
    divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
    divider.onpointermove = (event) => {
      if (divider.hasPointerCapture(event.pointerId))
        place(Math.min(Math.max(event.clientX / innerWidth, 0.03), 0.97));
    };
  }

  #wireFiles(): void {
    const open = (files?: FileList | null) =>
      openModel([...(files ?? [])]).then(
        ({ example, model }) => this.show('model', example, model),
        (error: Error) => {
          this.#framesToWait = 0;
          say(error.message);
        },
      );
    const input = find<HTMLInputElement>('#files');
    find('#open').onclick = () => input.click();
    input.onchange = () => {
      open(input.files);
      input.value = '';
    };
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      event.preventDefault();
      open(event.dataTransfer?.files);
    };
  }

  #download(): void {
    const scene = this.view.document;
    const href = URL.createObjectURL(new Blob([sceneFile(scene)], { type: 'application/yaml' }));
    Object.assign(document.createElement('a'), {
      href,
      download: `${this.#name.toLowerCase()}.yaml`,
    }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const model = scene.objects.find((solid) => solid.file);
    if (model) say(`Put the scene file beside ${model.file}.`);
  }
}

try {
  const page = new Page(await View.create(find('canvas')));
  const [name, make] = Object.entries(EXAMPLES)[0] as [string, () => Example];
  page.show(name, make());
  page.view.drawDraft();
  await presented(page.view);
  page.run();
} catch (error) {
  say((error as Error).message);
}
