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
