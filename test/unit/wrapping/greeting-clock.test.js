import { expect, test } from 'vitest';
import { GreetingClock } from '../../../src/wrapping/drawer/greeting-clock';

test('the status line looks every five seconds, and ever less often after a minute with no answer', () => {
  const looks = (unanswered) => {
    const clock = new GreetingClock();
    return [...Array(600).keys()].filter((second) => clock.isDue(second * 1000, 'address', unanswered));
  };
  expect(looks(false)).toHaveLength(120);
  expect(looks(true).slice(11)).toEqual([55, 60, 90, 135, 203, 305, 458]);
});
