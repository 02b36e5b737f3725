/** SillyTavern's server leaves these characters out of a file's name. Links and events carry the name as it was typed. */
export const asFileName = (name: string): string => name.replace(/[/?<>\\:*|"\p{Cc}]/gu, '');
