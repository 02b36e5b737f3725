import { lazily } from '../lore/lazily';

type Child = Node | string | false | null | undefined;

/** Builds an element. A string child becomes a text node, so nothing from a book is ever markup. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child): child is Node | string => !!child));
  return node;
}

export function onPress(button: HTMLElement, action: () => unknown): void {
  button.addEventListener('click', action);
  // SillyTavern clicks a `menu_button` on Enter, and so does the browser.
  button.addEventListener('keydown', (event) => {
    if (event.key === 'Enter') event.stopPropagation();
  });
}

export function button(label: string, action: () => unknown): HTMLButtonElement {
  const node = element('button', { type: 'button', className: 'menu_button' }, label);
  onPress(node, action);
  return node;
}

/** A control inside a sentence. A real button would not wrap with the text, and would strand the comma after it. */
export function link(label: string, title: string, action: () => unknown): HTMLElement {
  const node = element('a', { className: 'lore-link', role: 'button', tabIndex: 0, title }, label);
  node.addEventListener('click', action);
  node.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    // The popup would take Enter for its own button, and close.
    event.stopPropagation();
    event.preventDefault();
    action();
  });
  return node;
}

export type Fold = HTMLDetailsElement & { unfold(): void };

/** A folded part. `fill` runs once, when it is first opened. */
export function fold(className: string, summary: HTMLElement, fill: () => Child[]): Fold {
  const node = element('details', { className }, summary);
  const fillOnce = lazily(() => node.append(...fill().filter((child): child is Node | string => !!child)));
  node.addEventListener('toggle', fillOnce);
  const unfold = (): void => {
    node.open = true;
    fillOnce();
  };
  return Object.assign(node, { unfold });
}

/** Runs `redraw`, then gives the focus back to the control that stands where the focused one did, by `data-place`. */
export function keepingFocus(root: HTMLElement, redraw: () => void): void {
  const focused = document.activeElement;
  const place =
    focused && root.contains(focused) && focused.closest<HTMLElement>('[data-place]')?.dataset.place;
  redraw();
  if (!place || document.activeElement === focused) return;
  const around = [...root.querySelectorAll<HTMLElement>('[data-place]')].find(
    ({ dataset }) => dataset.place === place,
  );
  const control =
    around?.querySelector<HTMLElement>(focused.localName) ?? root.closest<HTMLElement>('[tabindex]');
  control?.focus({ preventScroll: true });
}
