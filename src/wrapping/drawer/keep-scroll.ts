import { element } from '../../tavern/elements';
import { onRemoval, removal } from '../../tavern/patches';

/**
 * In a panel that is scrolled to its end, a line that shrinks would pull the checkboxes from under the pointer. Only then,
 * the function that this returns pads the panel's end. The padding goes again as the user scrolls up.
 */
export function keepingScroll(line: HTMLElement): (change: () => void) => void {
  const padding = element('div', {});
  const pad = (height: number): unknown => (padding.style.height = `${Math.max(0, height)}px`);
  function trim(this: HTMLElement): void {
    pad(padding.offsetHeight - (this.scrollHeight - this.clientHeight - this.scrollTop));
  }
  onRemoval(() => padding.remove());

  return (change) => {
    const panel = line.closest<HTMLElement>('.drawer-content');
    const top = panel?.scrollTop ?? 0;
    change();
    if (!panel || panel.scrollTop >= top || panel.scrollTop < panel.scrollHeight - panel.clientHeight - 1)
      return;
    panel.append(padding);
    panel.addEventListener('scroll', trim, { signal: removal });
    pad(padding.offsetHeight + top - panel.scrollTop);
    panel.scrollTop = top;
  };
}
